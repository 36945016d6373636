"""A lobby, twelve rounds of encounters, and a vote between phases."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from referee.asks import Ask
from referee.chance import Chance
from referee.events import EVERYONE, Event
from referee.hidden_roles.votes import SKIP, leaders, others
from referee.moves import Move
from referee.rules import Result
from referee.shapes import Seat, Setup, is_whole, require
from trust.scoring import (
    DELAY,
    INTENTS,
    ROUNDS,
    ROUNDS_A_PHASE,
    Choice,
    encounters,
    on_top,
    payoff,
    phase_of,
    scores_after,
)

SEATS = 6
TIMEOUT_LIMIT = 3
TOO_FEW = 2

Moves = Mapping[Seat, Move | None]


@dataclass(frozen=True, slots=True)
class TrustState:
    house: frozenset[Seat]
    active: tuple[Seat, ...] = tuple(range(SEATS))
    scores: tuple[int, ...] = (0,) * SEATS
    timeouts: tuple[int, ...] = (0,) * SEATS
    """Each seat's timeouts in a row. The lobby and the votes neither add to a run nor break it."""
    round: int = 0
    due: Literal["lobby", "round", "vote"] = "lobby"
    result: Result | None = None

    def without(self, *seats: Seat) -> "TrustState":
        return replace(self, active=tuple(seat for seat in self.active if seat not in seats))

    @property
    def on_top(self) -> list[Seat]:
        return on_top(self.scores, self.active)


class TrustRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        return {"house": []}

    def seats(self, setup: Setup) -> int:
        return SEATS

    def start(self, setup: Setup, chance: Chance) -> tuple[TrustState, list[Event]]:
        house = setup.get("house", [])
        require(
            isinstance(house, list) and all(is_whole(seat, 0, SEATS - 1) for seat in house),
            f'"house" must be a list of seats, each from 0 to {SEATS - 1}',
        )
        table = TrustState(frozenset(house))
        return table, [Event("lobby", EVERYONE, {"house": sorted(table.house)})]

    def asks(self, state: TrustState) -> Mapping[Seat, Ask]:
        return {} if state.result else {seat: _ask(state, seat) for seat in state.active}

    def step(
        self, state: TrustState, moves: Moves, chance: Chance
    ) -> tuple[TrustState, list[Event]]:
        if state.due == "lobby":
            return _next_round(state, _told(moves, Move("speak")))
        if state.due == "round":
            return _round(state, moves)
        return _vote(state, moves, chance)

    def out(self, state: TrustState) -> frozenset[Seat]:
        return frozenset(range(SEATS)).difference(state.active)

    def result(self, state: TrustState) -> Result | None:
        return state.result


def choice_in(move: Event) -> Choice:
    return Choice(move.kind, move.data.get("target"))


def facing_elimination(
    votes: Iterable[Seat], house: Collection[Seat], scores: Sequence[int]
) -> tuple[list[Seat], str | None]:
    """Return the seats left for the seed to pick from, and the rule that settled a tie, if any."""
    tied = sorted(leaders(votes))
    if len(tied) <= 1:
        return tied, None
    tied = [seat for seat in tied if seat in house] or tied
    if len(tied) == 1:
        return tied, "house"
    lowest = min(scores[seat] for seat in tied)
    tied = [seat for seat in tied if scores[seat] == lowest]
    return tied, "score" if len(tied) == 1 else "seed"


def _ask(table: TrustState, seat: Seat) -> Ask:
    if table.due == "lobby":
        return Ask({"speak": None}, talk=True)
    if table.due == "round":
        rivals = others(seat, table.active)
        return Ask(dict.fromkeys(INTENTS, rivals), talk=True, suspects=rivals.seats)
    candidates = others(seat, table.without(*table.on_top).active)
    if candidates.seats:
        return Ask({"vote": candidates, "skip": None})
    rule = "every other player has the top score, and cannot be voted for"
    return Ask({"skip": None}, barred={"vote": rule})


def _told(moves: Moves, default: Move) -> list[Event]:
    return [(move or default).event(seat, EVERYONE) for seat, move in moves.items()]


def _next_round(table: TrustState, events: list[Event]) -> tuple[TrustState, list[Event]]:
    number = table.round + 1
    phase, multiplier = phase_of(number)
    news = Event("round", EVERYONE, {"round": number, "phase": phase, "multiplier": multiplier})
    return replace(table, round=number, due="round"), [*events, news]


def _round(table: TrustState, moves: Moves) -> tuple[TrustState, list[Event]]:
    events = _told(moves, Move(DELAY))
    choices = dict(zip(moves, map(choice_in, events), strict=True))
    scores = scores_after(table.scores, choices, table.round)
    events.append(_scored(table, choices, scores))
    timeouts = tuple(0 if moves.get(seat) else run + 1 for seat, run in enumerate(table.timeouts))
    absent = [seat for seat in table.active if timeouts[seat] == TIMEOUT_LIMIT]
    events += [_out(table, seat, "timeouts") for seat in absent]
    table = replace(table.without(*absent), scores=scores, timeouts=timeouts)
    if table.round == ROUNDS or len(table.active) <= TOO_FEW:
        return _end(table, events)
    if table.round % ROUNDS_A_PHASE:
        return _next_round(table, events)
    ballot = Event("ballot", EVERYONE, {"round": table.round, "immune": table.on_top})
    return replace(table, due="vote"), [*events, ballot]


def _scored(table: TrustState, choices: Mapping[Seat, Choice], scores: Sequence[int]) -> Event:
    met = []
    for pair in encounters(choices):
        one, other = (choices[seat].intent for seat in pair)
        points = [payoff(one, other, table.round), payoff(other, one, table.round)]
        met.append({"seats": list(pair), "intents": [one, other], "points": points})
    data = {
        "round": table.round,
        "played": list(table.active),
        "encounters": met,
        "changes": [now - before for now, before in zip(scores, table.scores, strict=True)],
        "scores": list(scores),
    }
    return Event("scored", EVERYONE, data)


def _vote(table: TrustState, moves: Moves, chance: Chance) -> tuple[TrustState, list[Event]]:
    events = _told(moves, SKIP)
    votes = [event["target"] for event in events if event.kind == "vote"]
    facing, tie = facing_elimination(votes, table.house, table.scores)
    if not facing:
        nobody = Event("nobody_out", EVERYONE, {"round": table.round})
        return _next_round(table, [*events, nobody])
    seat = chance.pick(facing, "tied vote", table.round)
    events.append(_out(table, seat, "vote", votes=votes.count(seat), tie=tie))
    table = table.without(seat)
    return _end(table, events) if len(table.active) <= TOO_FEW else _next_round(table, events)


def _out(table: TrustState, seat: Seat, why: str, **details: object) -> Event:
    return Event("out", EVERYONE, {"target": seat, "why": why, "round": table.round, **details})


def _end(table: TrustState, events: list[Event]) -> tuple[TrustState, list[Event]]:
    result = Result.by_top_score(table.on_top, table.scores)
    ending = {
        "winners": list(result.winners),
        "scores": list(table.scores),
        "active": list(table.active),
        "round": table.round,
    }
    return replace(table, result=result), [*events, Event("result", EVERYONE, ending)]
