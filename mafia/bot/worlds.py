"""What the other players' roles may be, and what they may have learned at night."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from mafia.bot.clues import claims
from mafia.knowledge import Knowledge
from mafia.rules import CAST, DETECTIVE, DOCTOR, MAFIA, SEATS, MafiaState
from referee.bots.worlds import UNLIKELY, Secrets
from referee.chance import Chance
from referee.events import Event, only
from referee.hidden_roles.bot.claims import weight_of_claims
from referee.shapes import Seat
from referee.views import View, of_kind

Roles = tuple[str, ...]
CASTS = sorted(set(permutations(CAST)))


def _possible(view: View) -> dict[Roles, float]:
    known = Knowledge.of(view)
    shown = {out["target"]: out["role"] for out in of_kind(view.events, "ejected")}
    shown[view.seat] = known.role
    claimed = {seat: named for seat, named in claims(view, known).items() if seat != view.seat}

    def fits(roles: Roles) -> bool:
        return (
            all(roles[seat] == role for seat, role in shown.items())
            and all(roles[seat] == MAFIA for seat in known.mafia)
            and all(roles[seat] != MAFIA for seat in known.cleared)
        )

    def weight(roles: Roles) -> float:
        quiet_nights = [e.step for e in of_kind(view.events, "nobody_died")]
        unexplained = sum(_is_out(view, roles.index(DOCTOR), step) for step in quiet_nights)
        believed = weight_of_claims(claimed, [roles.index(DETECTIVE)], _mafia(roles))
        return believed * UNLIKELY**unexplained

    return {roles: weight(roles) for roles in CASTS if fits(roles)}


def _suppose(
    state: MafiaState, view: View, roles: Roles, chance: Chance
) -> tuple[MafiaState, list[Event]]:
    events = [
        Event("role", only(seat), {"holder": seat, "role": role})
        for seat, role in enumerate(roles)
        if seat != view.seat
    ]
    if roles[view.seat] != MAFIA:
        events.append(Event("partners", only(*_mafia(roles)), {"mafia": _mafia(roles)}))
    if roles[view.seat] != DETECTIVE:
        events += _investigations(view, roles, chance)
    protected = {seat: ward for seat, ward in state.protected.items() if seat == view.seat}
    return replace(state, roles=roles, protected=protected), events


def _investigations(view: View, roles: Roles, chance: Chance) -> Iterator[Event]:
    """Invent an investigation for each night so far, first of any mafia that was named."""
    detective = roles.index(DETECTIVE)
    named = claims(view, Knowledge.of(view)).get(detective, [])
    others = chance.shuffled((seat for seat in range(SEATS) if seat != detective), "checked")
    others.sort(key=lambda seat: not (seat in named and roles[seat] == MAFIA))
    dawns = of_kind(view.events, "killed", "nobody_died")
    for cycle, (dawn, target) in enumerate(zip(dawns, others, strict=False), 1):
        finding = {"target": target, "cycle": cycle, "is_mafia": roles[target] == MAFIA}
        yield Event("investigate", only(detective), finding, detective, dawn.step)


def _mafia(roles: Roles) -> list[Seat]:
    return [seat for seat, role in enumerate(roles) if role == MAFIA]


def _is_out(view: View, seat: Seat, step: int) -> bool:
    deaths = of_kind(view.events, "killed", "ejected")
    return any(death["target"] == seat and death.step < step for death in deaths)


SECRETS = Secrets(_possible, _suppose)
