"""A match: rounds one after another, and the totals that decide it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from murder import phases
from murder.casting import MURDERER, USUAL_ROUNDS, USUAL_SEATS, Cast, casts_of
from murder.scoring import awards
from murder.state import RoundState
from referee.asks import Ask
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.hidden_roles.votes import others
from referee.moves import Move
from referee.rules import Result
from referee.shapes import JsonObject, Seat, Setup

MIXED = "mixed"
"""In a record, the role of a seat that was dealt one for each of several rounds."""


@dataclass(frozen=True, slots=True)
class MurderState:
    casts: tuple[Cast, ...]
    totals: tuple[int, ...]
    table: RoundState
    result: Result | None = None

    @property
    def is_in_last_round(self) -> bool:
        return self.table.number == len(self.casts)


class MurderRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        size = {"seats": USUAL_SEATS, "rounds": USUAL_ROUNDS}
        return {**size, "roles": list(map(list, casts_of(size, chance)))}

    def seats(self, setup: Setup) -> int:
        return int(setup.get("seats", USUAL_SEATS))

    def start(self, setup: Setup, chance: Chance) -> tuple[MurderState, list[Event]]:
        casts = casts_of(setup, chance)
        table, events = _open_round(casts, 1, chance)
        return MurderState(casts, (0,) * len(table.cast), table), events

    def asks(self, state: MurderState) -> Mapping[Seat, Ask]:
        return {} if state.result else phases.asks(state.table)

    def step(
        self, state: MurderState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[MurderState, list[Event]]:
        table = state.table
        if table.phase == "discussion":
            table, events = phases.take_turn(table, moves[table.speakers[0]])
        elif table.phase == "vote":
            table, events = phases.vote(table, moves)
        else:
            table, events = phases.night(table, moves, chance)
        if table.phase != "discussion" and (ending := table.ending()):
            state, news = _close_round(replace(state, table=table), ending, chance)
            return state, events + news
        table, news = _move_on(table, chance)
        return replace(state, table=table), events + news

    def out(self, state: MurderState) -> frozenset[Seat]:
        """Return the dead of the last round. Until then, the dead come back."""
        seats = range(len(state.totals)) if state.is_in_last_round else ()
        return frozenset(seats).difference(state.table.living)

    def result(self, state: MurderState) -> Result | None:
        return state.result


def _open_round(
    casts: tuple[Cast, ...], number: int, chance: Chance
) -> tuple[RoundState, list[Event]]:
    cast = casts[number - 1]
    table = RoundState(number, cast, tuple(range(len(cast))))
    opening = Event("round", EVERYONE, {"round": number, "rounds": len(casts)})
    roles = [_role(table, seat) for seat in table.living]
    table, news = phases.open_discussion(table, chance)
    return table, [opening, *roles, *news]


def _role(table: RoundState, seat: Seat) -> Event:
    role: JsonObject = {"holder": seat, "role": table.cast[seat], "round": table.number}
    if table.cast[seat] == MURDERER:
        role["partners"] = list(others(seat, table.murderers).seats)
    return Event("role", only(seat), role)


def _move_on(table: RoundState, chance: Chance) -> tuple[RoundState, list[Event]]:
    if table.speakers:
        return table, []
    if table.phase == "discussion":
        return replace(table, phase="vote"), [Event("ballot", EVERYONE, {"cycle": table.cycle})]
    if table.phase == "vote":
        return replace(table, phase="night"), [Event("night", EVERYONE, {"cycle": table.cycle})]
    return phases.open_discussion(table, chance)


def _close_round(
    match: MurderState, ending: str, chance: Chance
) -> tuple[MurderState, list[Event]]:
    table = match.table
    items = [awards(table, ending, seat) for seat in range(len(table.cast))]
    points = [sum(each.values()) for each in items]
    match = replace(match, totals=tuple(map(sum, zip(match.totals, points, strict=True))))
    story = {"round": table.number, "how": ending, "cycle": table.cycle, "roles": list(table.cast)}
    scores = {"awards": items, "points": points, "totals": list(match.totals)}
    closing = Event("round_over", EVERYONE, story | scores)
    if match.is_in_last_round:
        result = _result(match)
        final = {"winners": list(result.winners), "scores": list(match.totals)}
        return replace(match, result=result), [closing, Event("result", EVERYONE, final)]
    table, news = _open_round(match.casts, table.number + 1, chance)
    return replace(match, table=table), [closing, *news]


def _result(match: MurderState) -> Result:
    top = tuple(seat for seat, total in enumerate(match.totals) if total == max(match.totals))
    roles = match.table.cast if len(match.casts) == 1 else (MIXED,) * len(match.totals)
    return Result.by_top_score(top, match.totals, roles)
