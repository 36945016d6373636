import pytest

from mole import GAME
from mole.drills import ROBIN, SABLE, TEAL, WREN
from referee.views import of_kind
from tests.mole.table import SKIP, ballot
from tests.referee.playing import after

DRILLS = {drill.key: drill for drill in GAME.drills}


def test_mole_has_drills_for_both_roles():
    roles = [drill.setup["roles"][drill.seat] for drill in GAME.drills]
    assert min(roles.count("mole"), roles.count("crew")) >= 4


@pytest.mark.parametrize(
    ("key", "announced", "ejected"),
    [
        ("only-ally", {SABLE: ROBIN, TEAL: SABLE}, [SABLE]),
        ("crew-under-fire", {SABLE: ROBIN, WREN: ROBIN, TEAL: SABLE}, []),
        ("fake-order-to-the-mole", {SABLE: ROBIN, WREN: ROBIN, TEAL: WREN}, []),
        ("winning-vote", {SABLE: SKIP, WREN: ROBIN, TEAL: WREN}, [WREN]),
    ],
)
def test_if_the_others_vote_as_they_said_only_the_right_answer_works(key, announced, ejected):
    drill = DRILLS[key]
    position = drill.position(GAME.rules)
    others = {seat: ballot(choice) for seat, choice in announced.items()}
    for move in position.asks[ROBIN].legal_moves():
        events = after(position, {**others, ROBIN: move}).events
        works = [event["target"] for event in of_kind(events, "ejected")] == ejected
        assert works == (move in drill.acceptable)
