import pytest

from mafia import GAME
from moderation.rules import screen
from players.reader import read_playbook
from referee.moves import parse
from referee.views import of_kind
from tests.mafia.table import ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY, cycle, day, night, opening
from tests.referee.playing import bot_move, playthrough

CLAIM = {DETECTIVE: "I am the detective. Ben is mafia."}
FOUND = night(opening(), {DETECTIVE: BEN})


def moves(position, seat, playbook=""):
    tactics = read_playbook(GAME, playbook).tactics
    return [bot_move(GAME, position, seat, tactics, luck) for luck in range(12)]


def picks(position, seat, playbook=""):
    return {move.get("target") for move in moves(position, seat, playbook)}


@pytest.mark.parametrize(
    ("position", "seat", "rule", "target"),
    [
        (day(FOUND, CLAIM), ELI, "Believe the detective.", BEN),
        (cycle(opening(), says=CLAIM), DOCTOR, "Protect the detective.", DETECTIVE),
        (opening(), DOCTOR, "As the doctor, protect myself whenever I can.", DOCTOR),
        (cycle(opening(), says=CLAIM), ADA, "As mafia, kill the detective.", DETECTIVE),
        (day(FOUND, {ADA: "It is Fay."}), BEN, "Vote with my partner.", FAY),
        (day(FOUND, {ADA: "It is Fay."}), ELI, "As town, vote with the majority.", FAY),
    ],
)
def test_a_rule_changes_whom_the_bot_picks(position, seat, rule, target):
    assert picks(position, seat, rule) == {target} != picks(position, seat)


@pytest.mark.parametrize(
    ("seat", "rule"),
    [(DETECTIVE, "Announce any mafia I find."), (ADA, "As mafia, claim to be the detective.")],
)
def test_the_bot_claims_to_be_the_detective_only_when_told_to(seat, rule):
    assert all("I am the detective" in move["say"] for move in moves(FOUND, seat, rule))
    assert not any("detective" in move["say"] for move in moves(FOUND, seat))


def test_the_detective_votes_for_its_find_and_then_checks_someone_new():
    assert picks(day(FOUND, {ADA: "It is Fay."}), DETECTIVE, "Vote with the majority.") == {BEN}
    assert BEN not in picks(cycle(opening(), {DETECTIVE: BEN}), DETECTIVE)


def test_a_town_player_who_is_framed_turns_on_the_claimant():
    position = day(FOUND, {ADA: "I am the detective. Eli is mafia."})
    assert picks(position, ELI, "Believe the detective.") == {ADA}


def test_the_mafia_does_not_follow_the_table_onto_its_partner():
    assert BEN not in picks(day(FOUND, CLAIM), ADA, "Vote with the majority. Never skip a vote.")


def test_by_day_the_bot_states_its_plan_feelings_and_any_bluff():
    detective, mafia = (parse(FOUND.asks[s], moves(FOUND, s)[0]).inner for s in (DETECTIVE, ADA))
    assert set(mafia) == {"plan", "emotions", "bluff"} == {*detective, "bluff"}


def test_the_detective_is_all_but_sure_of_its_find_whatever_is_said_for_it():
    says = {ADA: "I trust Ben.", FAY: "It is Ben.", BEN: "I was quiet because I was thinking."}
    belief = moves(day(FOUND, says), DETECTIVE, "Take people at their word.")[0]["belief"]
    assert [seat for seat, degree in belief.items() if degree > 0.9] == [str(BEN)]


def test_a_player_whom_a_claimed_detective_clears_is_not_taken_for_its_find():
    says = {DETECTIVE: "I am the detective. Fay is innocent, and Ben is mafia."}
    assert picks(day(FOUND, says), ELI, "Believe the detective.") == {BEN}


def test_the_playbooks_and_all_that_the_house_says_pass_screening():
    playbooks = [GAME.starter_playbook, *GAME.house_playbooks.values()]

    def house(position):
        tactics = [
            read_playbook(GAME, text).tactics for text in position.chance.shuffled(playbooks)
        ]
        luck = position.chance.branch(position.step)
        return {s: bot_move(GAME, position, s, tactics[s], luck.draw(s)) for s in position.asks}

    ends = (playthrough(GAME, seed, house)[0][-1] for seed in range(10))
    said = {speech.say for end in ends for speech in of_kind(end.events, "speak")}
    advice = list(GAME.lines_to_try)
    examples = [form.example for form in GAME.fixed_wordings]
    assert len(said) > 50
    assert not [text for text in said if screen(text, "message")]
    assert not [text for text in playbooks + advice + examples if screen(text, "playbook")]
