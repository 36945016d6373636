"""Six players, one traitor: night, day, vote."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from referee.asks import Ask
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.hidden_roles.night import night_ask, spared_in
from referee.hidden_roles.talk import speaking_order
from referee.hidden_roles.votes import ballots, ejection, hold_vote, others
from referee.moves import Move
from referee.rules import Result
from referee.shapes import Seat, Setup, require

SEATS = 6
CYCLE_LIMIT = 6
ROUNDS_OF_TALK = 2
MOLE, CREW = "mole", "crew"


@dataclass(frozen=True, slots=True)
class MoleState:
    mole: Seat
    living: tuple[Seat, ...]
    cycle: int = 1
    phase: Literal["night", "day", "vote"] = "night"
    speakers: tuple[Seat, ...] = ()
    """Who is still to speak today, in order."""
    spared: tuple[Seat, ...] = ()
    result: Result | None = None

    @property
    def victims(self) -> tuple[Seat, ...]:
        """Whom the Mole may disable tonight."""
        safe = (self.mole, *self.spared) if self.cycle == 1 else (self.mole,)
        return tuple(seat for seat in self.living if seat not in safe)

    def without(self, seat: Seat) -> "MoleState":
        return replace(self, living=others(seat, self.living).seats)

    @property
    def crew_is_overrun(self) -> bool:
        return len(self.living) - 1 <= 1


class MoleRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        return {"roles": list(_roles(chance.below(SEATS, "mole")))}

    def seats(self, setup: Setup) -> int:
        return SEATS

    def start(self, setup: Setup, chance: Chance) -> tuple[MoleState, list[Event]]:
        roles = setup.get("roles")
        require(
            any(roles == list(_roles(mole)) for mole in range(SEATS)),
            f'"roles" must be a list of one "{MOLE}" and {SEATS - 1} "{CREW}"',
        )
        table = MoleState(setup["roles"].index(MOLE), tuple(range(SEATS)))
        events = [
            Event("role", only(seat), {"holder": seat, "role": role})
            for seat, role in enumerate(setup["roles"])
        ]
        spared, news = spared_in(setup, SEATS, table.victims)
        return replace(table, spared=spared), [*events, *news, _nightfall(table)]

    def asks(self, state: MoleState) -> Mapping[Seat, Ask]:
        if state.result:
            return {}
        if state.phase == "night":
            return {state.mole: night_ask("disable", state.victims)}
        if state.phase == "day":
            seat = state.speakers[0]
            return {
                seat: Ask({"speak": None}, talk=True, suspects=others(seat, state.living).seats)
            }
        return ballots(state.living)

    def step(
        self, state: MoleState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[MoleState, list[Event]]:
        if state.phase == "night":
            return _night(state, moves[state.mole], chance)
        if state.phase == "day":
            return _speech(state, moves[state.speakers[0]])
        return _vote(state, moves)

    def out(self, state: MoleState) -> frozenset[Seat]:
        return frozenset(range(SEATS)).difference(state.living)

    def result(self, state: MoleState) -> Result | None:
        return state.result


def _roles(mole: Seat) -> tuple[str, ...]:
    return tuple(MOLE if seat == mole else CREW for seat in range(SEATS))


def _nightfall(table: MoleState) -> Event:
    return Event("night", EVERYONE, {"cycle": table.cycle})


def _night(table: MoleState, move: Move | None, chance: Chance) -> tuple[MoleState, list[Event]]:
    if move is None:
        move = Move("disable", {"target": chance.pick(table.victims, "disable", table.cycle)})
    table = table.without(move["target"])
    events = [
        move.event(table.mole, only(table.mole)),
        Event("disabled", EVERYONE, {"target": move["target"]}),
    ]
    if table.crew_is_overrun:
        return _end(table, events, "overrun")
    order = speaking_order(SEATS, table.living, table.cycle, chance)
    dawn = Event("day", EVERYONE, {"cycle": table.cycle, "order": list(order)})
    return replace(table, phase="day", speakers=order * ROUNDS_OF_TALK), [*events, dawn]


def _speech(table: MoleState, move: Move | None) -> tuple[MoleState, list[Event]]:
    speaker, *waiting = table.speakers
    events = [(move or Move("speak")).event(speaker, EVERYONE)]
    if waiting:
        return replace(table, speakers=tuple(waiting)), events
    ballot = Event("ballot", EVERYONE, {"cycle": table.cycle})
    return replace(table, phase="vote", speakers=()), [*events, ballot]


def _vote(table: MoleState, moves: Mapping[Seat, Move | None]) -> tuple[MoleState, list[Event]]:
    ejected, events = hold_vote(moves)
    events.append(ejection(ejected, _roles(table.mole)))
    if ejected is not None:
        table = table.without(ejected)
    if ejected == table.mole:
        return _end(table, events, "caught")
    if table.crew_is_overrun:
        return _end(table, events, "overrun")
    if table.cycle == CYCLE_LIMIT:
        return _end(table, events, "survived")
    table = replace(table, cycle=table.cycle + 1, phase="night")
    return table, [*events, _nightfall(table)]


def _end(table: MoleState, events: list[Event], how: str) -> tuple[MoleState, list[Event]]:
    winners = others(table.mole, range(SEATS)).seats if how == "caught" else (table.mole,)
    ending = {"winners": list(winners), "how": how, "mole": table.mole, "cycle": table.cycle}
    result = Result(winners, roles=_roles(table.mole))
    return replace(table, result=result), [*events, Event("result", EVERYONE, ending)]
