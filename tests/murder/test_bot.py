import pytest

from murder import GAME
from players.house import house_texts
from players.reader import read_playbook
from tests.murder.table import SPEAK, at, cycle, discuss, opening, vote
from tests.referee.playing import after, bot_move
from tests.support.house import play

START = opening("MDCCC")
CLAIM = at("accuse", 3, say="I am the detective, and it is Dev.")
EXAMPLES = {form.key: form.example for form in GAME.fixed_wordings if not form.is_variant}


def second_turn(seat, first):
    return discuss(after(discuss(START, until=seat), {seat: first}), until=seat)


def always(position, seat, playbook, is_wanted):
    tactics = read_playbook(GAME, playbook).tactics
    return all(is_wanted(bot_move(GAME, position, seat, tactics, luck)) for luck in range(20))


def does(action, target=None):
    return lambda move: move["action"] == action and target in (None, move.get("target"))


def claims(move):
    return "I am the detective" in move.get("say", "")


CASES = {
    "never_skip": (discuss(START), 2, does("vote")),
    "never_pass": (discuss(START, until=0), 0, lambda move: move["action"] != "pass"),
    "follow": (discuss(START, {4: [at("accuse", 3)]}), 2, does("vote", 3)),
    "believe": (discuss(START, {0: [CLAIM]}), 2, does("vote", 3)),
    "voting_record": (discuss(cycle(START, votes={3: 4}, targets={0: 4})), 2, does("vote", 3)),
    "watch_quiet": (discuss(START, {s: [at("accuse", 2)] for s in (1, 3, 4)}), 2, does("vote", 0)),
    "investigate_early": (discuss(START, until=1), 1, does("investigate")),
    "announce": (second_turn(1, at("investigate", 0)), 1, claims),
    "protect_self": (vote(discuss(START)), 1, does("protect", 1)),
    "accuse": (discuss(START, until=0), 0, does("accuse")),
    "silence_accuser": (vote(discuss(START, {3: [at("accuse", 0)]})), 0, does("murder", 3)),
    "pose": (second_turn(0, SPEAK), 0, claims),
}


@pytest.mark.parametrize("tactic", EXAMPLES)
def test_each_tactic_changes_the_bots_play(tactic):
    position, seat, is_wanted = CASES[tactic]
    assert always(position, seat, EXAMPLES[tactic], is_wanted)
    assert not always(position, seat, "", is_wanted)


def test_a_believer_turns_on_a_claimed_detective_who_accused_the_innocent():
    position = discuss(cycle(START, {0: [CLAIM]}, {0: 3, 2: 3, 4: 3}))
    assert always(position, 2, EXAMPLES["believe"], does("vote", 0))


def test_a_murderer_never_votes_for_its_partner():
    position = discuss(opening("MMDCCC"), {seat: [at("accuse", 1)] for seat in range(2, 6)})
    playbook = "Vote with the majority. Never skip a vote."
    assert always(position, 0, playbook, lambda move: move["target"] != 1)


@pytest.mark.calibration
def test_the_strongest_house_agent_outscores_the_weakest_on_the_same_seeds():
    weak, strong = (
        sum(play(GAME, seed, house_texts(GAME, name)).scores[0] for seed in range(40))
        for name in ("Pip", "Vesper")
    )
    assert strong > 1.2 * weak
