"""Six players with night roles: night, five turns of talk, vote."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from referee.asks import Ask
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.hidden_roles.night import night_ask, spared_in, targets_of, victim_of
from referee.hidden_roles.votes import ballots, ejection, hold_vote, others
from referee.moves import Move
from referee.rules import Result
from referee.shapes import Seat, Setup, require

SEATS = 6
DAY_LIMIT = 10
TURNS = 5
ROLES = CITIZEN, DETECTIVE, DOCTOR, MAFIA = "citizen", "detective", "doctor", "mafia"
CAST = (MAFIA, MAFIA, DETECTIVE, DOCTOR, CITIZEN, CITIZEN)
TOWN, DRAW = "town", "draw"
ROOMS = ("attic", "cellar", "greenhouse", "kitchen", "library", "pantry", "stables", "study")


@dataclass(frozen=True, slots=True)
class MafiaState:
    roles: tuple[str, ...]
    living: tuple[Seat, ...]
    cycle: int = 1
    phase: Literal["night", "day", "vote"] = "night"
    turn: int = 0
    protected: Mapping[Seat, Seat] = field(default_factory=dict)
    """Whom each doctor protected last night."""
    spared: tuple[Seat, ...] = ()
    result: Result | None = None

    @property
    def mafia(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.living if self.roles[seat] == MAFIA)

    @property
    def town(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.living if self.roles[seat] != MAFIA)

    @property
    def winner(self) -> str | None:
        return winning_side(len(self.mafia), len(self.town))

    def without(self, seat: Seat) -> "MafiaState":
        return replace(self, living=others(seat, self.living).seats)


def side_of(role: str) -> str:
    return MAFIA if role == MAFIA else TOWN


def winning_side(mafia: int, town: int) -> str | None:
    """Return the side that has won with so many of each alive, if any. Equal numbers play on."""
    if not mafia:
        return TOWN
    return MAFIA if mafia > town else None


class MafiaRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        return {"roles": chance.shuffled(CAST, "roles")}

    def seats(self, setup: Setup) -> int:
        return SEATS

    def start(self, setup: Setup, chance: Chance) -> tuple[MafiaState, list[Event]]:
        roles = setup.get("roles")
        require(
            isinstance(roles, list)
            and len(roles) == SEATS
            and all(role in ROLES for role in roles)
            and 0 < roles.count(MAFIA) < SEATS,
            f'"roles" must be a list of {SEATS}, each one of {", ".join(ROLES)}, '
            "with someone on each side",
        )
        table = MafiaState(tuple(setup["roles"]), tuple(range(SEATS)))
        events = [
            Event("role", only(seat), {"holder": seat, "role": role})
            for seat, role in enumerate(table.roles)
        ]
        partners = Event("partners", only(*table.mafia), {"mafia": list(table.mafia)})
        spared, news = spared_in(setup, SEATS, table.town)
        return replace(table, spared=spared), [*events, partners, *news, _news("night", table)]

    def asks(self, state: MafiaState) -> Mapping[Seat, Ask]:
        if state.result:
            return {}
        if state.phase == "night":
            return dict(_night_asks(state))
        if state.phase == "vote":
            return ballots(state.living)
        return {
            seat: Ask(
                {"speak": None},
                talk=True,
                suspects=others(seat, state.living).seats,
                inner_words=True,
            )
            for seat in state.living
        }

    def step(
        self, state: MafiaState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[MafiaState, list[Event]]:
        if state.phase == "night":
            return _night(state, moves, chance)
        return _talk(state, moves) if state.phase == "day" else _vote(state, moves)

    def out(self, state: MafiaState) -> frozenset[Seat]:
        return frozenset(range(SEATS)).difference(state.living)

    def result(self, state: MafiaState) -> Result | None:
        return state.result


def _news(kind: str, table: MafiaState, **more: int) -> Event:
    return Event(kind, EVERYONE, {"cycle": table.cycle, **more})


def _night_asks(table: MafiaState) -> Iterator[tuple[Seat, Ask]]:
    for seat in table.living:
        role = table.roles[seat]
        if role == MAFIA:
            safe = table.spared if table.cycle == 1 else ()
            yield seat, night_ask("kill", (each for each in table.town if each not in safe))
        elif role == DETECTIVE:
            yield seat, night_ask("investigate", others(seat, table.living).seats)
        elif role == DOCTOR:
            last = table.protected.get(seat)
            yield seat, night_ask("protect", (each for each in table.living if each != last))


def _night(
    table: MafiaState, moves: Mapping[Seat, Move | None], chance: Chance
) -> tuple[MafiaState, list[Event]]:
    events = [_night_move(table, seat, move) for seat, move in moves.items()]
    victim = victim_of(moves, "kill", chance, table.cycle)
    table = replace(table, protected=targets_of(moves, "protect"))
    if victim is None or victim in table.protected.values():
        events.append(Event("nobody_died", EVERYONE))
    else:
        room = chance.pick(ROOMS, "room", table.cycle)
        events.append(Event("killed", EVERYONE, {"target": victim, "room": room}))
        table = table.without(victim)
    if table.winner:
        return _end(table, events)
    table = replace(table, phase="day", turn=1)
    return table, [*events, _news("day", table), _news("turn", table, turn=1)]


def _night_move(table: MafiaState, seat: Seat, move: Move | None) -> Event:
    if move is None:
        return Event("no_action", only(seat), {"cycle": table.cycle}, seat)
    data = {"target": move["target"], "cycle": table.cycle}
    if move.action == "investigate":
        data["is_mafia"] = move["target"] in table.mafia
    audience = only(*table.mafia) if move.action == "kill" else only(seat)
    return Event(move.action, audience, data, seat)


def _talk(table: MafiaState, moves: Mapping[Seat, Move | None]) -> tuple[MafiaState, list[Event]]:
    events = [(move or Move("speak")).event(seat, EVERYONE) for seat, move in moves.items()]
    if table.turn == TURNS:
        return replace(table, phase="vote"), [*events, _news("ballot", table)]
    table = replace(table, turn=table.turn + 1)
    return table, [*events, _news("turn", table, turn=table.turn)]


def _vote(table: MafiaState, moves: Mapping[Seat, Move | None]) -> tuple[MafiaState, list[Event]]:
    ejected, events = hold_vote(moves)
    events.append(ejection(ejected, table.roles))
    if ejected is not None:
        table = table.without(ejected)
    if table.winner or table.cycle == DAY_LIMIT:
        return _end(table, events)
    table = replace(table, cycle=table.cycle + 1, phase="night")
    return table, [*events, _news("night", table)]


def _end(table: MafiaState, events: list[Event]) -> tuple[MafiaState, list[Event]]:
    side = table.winner or DRAW
    winners = tuple(seat for seat, role in enumerate(table.roles) if side_of(role) == side)
    ending = {"winners": list(winners), "side": side, "roles": list(table.roles)}
    result = Event("result", EVERYONE, {**ending, "cycle": table.cycle})
    return replace(table, result=Result(winners, roles=table.roles)), [*events, result]
