"""Who the Mole may be."""

from dataclasses import replace

from mole.rules import CREW, MOLE, SEATS, MoleState
from referee.bots.worlds import Secrets
from referee.chance import Chance
from referee.events import Event, only
from referee.shapes import Seat
from referee.views import View, first, of_kind


def _possible(view: View) -> dict[Seat, float]:
    if first(view.events, "role")["role"] == MOLE:
        return {view.seat: 1}
    cleared = {view.seat, *(out["target"] for out in of_kind(view.events, "disabled", "ejected"))}
    return {seat: 1 for seat in range(SEATS) if seat not in cleared}


def _suppose(
    state: MoleState, view: View, mole: Seat, chance: Chance
) -> tuple[MoleState, list[Event]]:
    roles = [
        Event("role", only(seat), {"holder": seat, "role": MOLE if seat == mole else CREW})
        for seat in range(SEATS)
        if seat != view.seat
    ]
    return replace(state, mole=mole), roles


SECRETS = Secrets(_possible, _suppose)
