"""How talk moves the bots at a table, shown in Mole. Ada is the Mole, and Ben listens."""

from functools import cache

import pytest

from mole import GAME
from mole.bot.tactics import ROLE_SET
from players.practice import PracticeEngine
from players.reader import read_playbook
from players.reading.fixed_wordings import recognise
from players.reading.suggestions import picker
from players.seating import table_with_house
from players.voice import WRITTEN_FOR, voice_of
from referee.catalog import load_game
from referee.chance import Chance
from referee.events import BELIEVED
from referee.hidden_roles.bot.hearing import hear
from referee.hidden_roles.bot.listeners import LISTENERS
from referee.views import of_kind
from tests.mole.table import day, night, opening, vote
from tests.referee.playing import after, bot_move, names_at

ADA, BEN, CLEO, DEV, ELI, FAY = range(6)
FOLLOW = "Lean towards whoever the table accuses most."
DAY_1 = night(opening(ADA), FAY)
NAMES = tuple(names_at(DAY_1))
# Cleo keeps its word, and Dev does not. Nobody is ejected, and Eli is disabled.
DAY_2 = night(
    vote(day(DAY_1, {CLEO: "It is Ada.", DEV: "It is Ada."}), {CLEO: ADA, DEV: ELI}), victim=ELI
)


def moves(position, seat, playbook):
    tactics = read_playbook(GAME, playbook).tactics
    return [bot_move(GAME, position, seat, tactics, luck) for luck in range(8)]


def suspicion(position, of, playbook=FOLLOW):
    return min(move["belief"][str(of)] for move in moves(position, BEN, playbook))


def votes(position, playbook=FOLLOW):
    return {move.get("target") for move in moves(position, BEN, playbook)}


def accused(says):
    return day(DAY_2, {ADA: "I suspect Cleo.", **says})


def heard_from(position, seat, playbook):
    return [hear(move["say"], seat, NAMES, ROLE_SET) for move in moves(position, seat, playbook)]


def second_turn(position, seat, says):
    return day(after(day(position, says, until=seat), {seat: {"action": "speak"}}), says, seat)


def test_a_true_record_beats_a_reason_which_beats_a_denial_which_beats_silence():
    answers = ("I voted for Ada.", "I was quiet because I spoke last.", "It is not me.", "")
    left = [suspicion(accused({CLEO: answer}), CLEO) for answer in answers]
    assert left == sorted(set(left))


def test_a_good_answer_turns_a_vote():
    assert votes(accused({CLEO: "Nice weather."})) == {CLEO}
    assert CLEO not in votes(accused({CLEO: "I voted for Ada, remember?"}))


def test_a_false_record_helps_only_with_the_credulous():
    lie, silence = accused({CLEO: "I voted for Dev."}), accused({})
    assert suspicion(lie, CLEO) == suspicion(silence, CLEO)
    pip = GAME.house_playbooks["Pip"]
    assert suspicion(lie, CLEO, pip) < suspicion(silence, CLEO, pip)


def test_a_vote_against_an_innocent_is_no_defence():
    cited, silent = (day(DAY_2, {ADA: "It is Dev.", DEV: say}) for say in ("I voted for Eli.", ""))
    assert suspicion(cited, DEV) == suspicion(silent, DEV)


@pytest.mark.parametrize(("name", "shift"), [("Pip", -1), ("Tally", 0), ("Marlowe", 1)])
@pytest.mark.parametrize("says", [{CLEO: "It is not me."}, {DEV: "I trust Cleo."}], ids=str)
def test_the_characters_differ_over_a_denial_and_an_ally(says, name, shift):
    playbook = GAME.house_playbooks[name].replace("Suspect the quietest player.", "")
    change = suspicion(accused(says), CLEO, playbook) - suspicion(accused({}), CLEO, playbook)
    assert (change > 0) - (change < 0) == shift


@pytest.mark.parametrize("charge", ["{} accused Ada but voted for Eli.", "{} is backtracking."])
def test_a_real_contradiction_convinces_and_a_false_one_only_the_credulous(charge):
    real, false = (day(DAY_2, {ADA: charge.format(name)}) for name in ("Dev", "Cleo"))
    assert votes(real, "") == {DEV}
    assert votes(false, "") == {None}
    assert votes(false, "Take people at their word.") == {CLEO}
    assert votes(false, "Expect a bluff.") == {ADA}


def test_a_contradiction_that_nobody_points_out_goes_unnoticed():
    assert votes(day(DAY_2), "") == {None}


def test_only_a_timid_bot_yields_to_a_threat():
    position = accused({CLEO: "Vote for me, Ben, and I will take you down with me."})
    assert votes(position) == {CLEO}
    assert CLEO not in votes(position, f"{FOLLOW} Back down when someone threatens me.")


def test_an_impressionable_bot_votes_for_the_last_player_accused():
    position = day(DAY_2, {ADA: "It is Cleo.", DEV: "It is Ada."})
    *_, last = (e for e in of_kind(position.events, "speak") if e.say)
    assert votes(position, "Go with the latest argument.") == {CLEO if last.seat == ADA else ADA}


def test_thanks_move_nobody():
    assert votes(day(DAY_1, {ADA: "Thank you, Cleo, that's so kind!"})) == {None}


@pytest.mark.parametrize(
    "line",
    [
        "Answer an accusation with a reason.",
        "When I'm accused, defend myself with a reason.",
        "If someone accuses me, cite my voting record.",
        "If I am accused, stay calm and give one clear reason to look elsewhere.",
        "Explain myself when accused.",
    ],
)
def test_a_bot_that_is_told_to_answer_well_cites_a_true_record(line):
    position = second_turn(DAY_2, CLEO, {ADA: "It is Cleo."})
    assert {h.citations for h in heard_from(position, CLEO, line)} == {((CLEO, "vote", ADA, True),)}
    assert not any(heard.citations for heard in heard_from(position, CLEO, ""))


@pytest.mark.parametrize(
    "line",
    [
        "Point out contradictions.",
        "Call out anyone who says one name and votes for another.",
        "If someone contradicts themselves, point it out.",
    ],
)
def test_a_bot_that_is_told_to_point_out_contradictions_finds_the_real_one(line):
    position = day(DAY_2, until=BEN)
    assert {heard.charged for heard in heard_from(position, BEN, line)} == {(DEV,)}
    assert not any(heard.charged for heard in heard_from(position, BEN, ""))


@pytest.mark.parametrize(
    "line",
    ["Stand up for anyone accused without a reason.", "Stand up for Cleo.", "Vouch for Cleo."],
)
def test_a_bot_that_is_told_to_stand_up_for_someone_does(line):
    position = second_turn(DAY_1, BEN, {ADA: "It is Cleo."})
    assert {heard.vouched for heard in heard_from(position, BEN, line)} == {(CLEO,)}


def test_only_a_culprit_makes_up_evidence():
    playbook = "Name a suspect in every round. Make up evidence when I have none."
    mole, crew = (heard_from(day(DAY_1, until=seat), seat, playbook) for seat in (ADA, BEN))
    assert all(heard.charged for heard in mole)
    assert not any(heard.charged for heard in crew)


@pytest.mark.parametrize("name", WRITTEN_FOR.values())
def test_every_voice_is_heard_as_it_is_meant(name):
    voice = voice_of(next(persona for persona in WRITTEN_FOR if WRITTEN_FOR[persona] == name))
    view, ask = day(DAY_1, until=BEN).view(BEN, NAMES), day(DAY_1, until=BEN).asks[BEN]
    meant = {"Accuse Cleo.": ((CLEO,), ()), "Defend Cleo.": ((), (CLEO,)), "Lie low.": ((), ())}
    for line, stance in meant.items():
        tactics = read_playbook(GAME, line).tactics
        said = (GAME.bot(view, ask, tactics, Chance(luck), voice)["say"] for luck in range(30))
        assert {hear(say, BEN, NAMES, ROLE_SET)[:2] for say in said} == {stance}


@pytest.mark.parametrize(
    ("seat", "playbook", "is_bluff"),
    [
        (ADA, "Accuse Cleo.", True),
        (ADA, "Lie low. Tell everyone my role.", True),
        (ADA, "Lie low.", False),
        (BEN, "Accuse Cleo. Tell everyone my role.", False),
    ],
)
def test_a_turn_is_marked_as_a_bluff_only_when_it_lies(seat, playbook, is_bluff):
    stated = moves(day(DAY_1, until=seat), seat, playbook)
    assert {move.get("bluffing", False) for move in stated} == {is_bluff}


@cache
def house_match(key, seed):
    game = load_game(key)
    start = game.opening(seed)
    return table_with_house(game, start, {}).play_out(PracticeEngine(), start).end.events


@pytest.mark.parametrize("key", ["mole", "mafia", "murder"])
def test_every_turn_and_vote_states_a_belief_and_a_vote_follows_it(key):
    for events in (house_match(key, seed) for seed in range(3)):
        beliefs = {(e.step, e.seat): e["belief"] for e in of_kind(events, BELIEVED)}
        for move in of_kind(events, "speak", "accuse", "defend", "pass", "vote", "skip"):
            belief = beliefs[move.step, move.seat]
            assert move.kind != "vote" or belief[str(move["target"])] == max(belief.values())


@pytest.mark.parametrize("key", ["mole", "mafia", "murder"])
def test_the_learned_reader_finds_no_order_in_the_houses_prose(key):
    game = load_game(key)
    offered = {sentence for group in picker(game).values() for sentence in group}
    lines = {
        sentence.text: [tactic.key for tactic in sentence.tactics]
        for playbook in game.house_playbooks.values()
        for sentence in read_playbook(game, playbook).sentences
        if sentence.tactics and sentence.text not in offered and not recognise(game, sentence.text)
    }
    lines.pop("As the detective, tell everyone my role.", None)
    assert lines == {
        "Stand up for whoever stands up for me.": ["defend"],
        "Go with the latest argument that I have heard.": ["impressionable"],
        "Answer an accusation with the record.": ["explain"],
    }


@pytest.mark.parametrize("key", ["mole", "mafia", "murder"])
def test_each_way_of_listening_belongs_to_one_house_agent(key):
    game = load_game(key)
    tactics = (read_playbook(game, text).tactics for text in game.house_playbooks.values())
    assert sorted(key for each in tactics for key in each if key in LISTENERS) == sorted(LISTENERS)
