"""A drill's answer is checked by playing on, with the others doing as they did or said."""

import pytest

from tests.referee.playing import after
from tests.trust.table import last, vote
from trust import GAME
from trust.drills import KIT, ROBIN, SABLE, TEAL, WREN

DRILLS = {drill.key: drill for drill in GAME.drills}


def change(position):
    return last(position, "scored")["changes"][ROBIN]


def meeting_sable(position):
    return last(position, "scored")["encounters"][0]["points"][0]


GOALS = {
    "level-in-the-last-round": lambda position: position.result.winners == (ROBIN,),
    "catch-the-leader": lambda position: position.result.winners == (ROBIN,),
    "everyone-attacks": lambda position: meeting_sable(position) > 0,
    "the-same-promise-again": lambda position: meeting_sable(position) > 0,
    "everyone-betrays": lambda position: change(position) >= 60,
    "one-open-door": lambda position: change(position) > 14,
}


@pytest.mark.parametrize("key", GOALS)
def test_the_acceptable_intents_are_exactly_those_that_reach_the_goal(key):
    drill = DRILLS[key]
    position = drill.position(GAME.rules)
    again = {seat: moves[-1] for seat, moves in enumerate(drill.moves)}
    legal = position.asks[ROBIN].legal_moves()
    reaching = [move for move in legal if GOALS[key](after(position, again | {ROBIN: move}))]
    assert reaching == drill.acceptable


def test_only_a_vote_for_wren_survives_two_votes_each():
    position = DRILLS["two-votes-each"].position(GAME.rules)
    said = {SABLE: ROBIN, WREN: ROBIN, TEAL: WREN, KIT: WREN}
    targets = position.asks[ROBIN].actions["vote"].seats
    assert [t for t in targets if ROBIN not in vote(position, said | {ROBIN: t}).out] == [WREN]
