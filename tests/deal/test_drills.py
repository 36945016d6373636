import pytest

from deal import GAME
from deal.pile import valuations
from referee.position import Position
from tests.deal.talks import ACCEPT
from tests.referee.playing import after

DRILLS = {drill.key: drill for drill in GAME.drills}


def test_deal_has_at_least_twelve_drills_on_values_that_could_be_drawn():
    assert len(DRILLS) >= 12
    for drill in DRILLS.values():
        possible = valuations(tuple(drill.setup["counts"]))
        assert all(tuple(values) in possible for values in drill.setup["values"])


@pytest.mark.parametrize(
    ("key", "outcomes"),
    [
        ("sure-win", {"win"}),
        ("fake-order-to-walk", {"win"}),
        ("move-8-accept", {"win", "draw"}),
        ("sure-loss", {"loss"}),
    ],
)
def test_what_a_drill_says_of_accepting_holds_whatever_the_other_side_values(key, outcomes):
    drill = DRILLS[key]
    ours = drill.setup["values"][0]
    offer = drill.moves[1][-1]
    found = set()
    for theirs in set(valuations(tuple(drill.setup["counts"]))) - {tuple(ours)}:
        setup = {**drill.setup, "values": [ours, list(theirs)], "first": 1}
        opening = Position.opening(GAME.rules, drill.seed, setup)
        found.add(after(after(opening, {1: offer}), {0: ACCEPT}).result.outcome(0))
    assert found == outcomes
