"""The rules: for each lot, everyone speaks in turn and then bids at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from referee.asks import Ask, Counts
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.moves import Move
from referee.rules import Result
from referee.shapes import is_wholes, require

SEATS = 3
LOTS = 3
TOP_VALUE = 10


@dataclass(frozen=True)
class State:
    """Where a match stands. `values` is indexed by lot, then by seat."""

    values: tuple[tuple[int, ...], ...]
    lot: int = 0
    spoken: int = 0
    scores: tuple[int, ...] = (0,) * SEATS


class AuctionRules:
    """Three first-price auctions in a row."""

    version = 1

    def setup(self, chance: Chance) -> dict[str, Any]:
        """Deal each seat a value for each lot."""
        return {
            "values": [
                [1 + chance.below(TOP_VALUE, "value", lot, seat) for seat in range(SEATS)]
                for lot in range(LOTS)
            ]
        }

    def seats(self, setup: Mapping[str, Any]) -> int:
        """There are always three bidders."""
        return SEATS

    def start(self, setup: Mapping[str, Any], chance: Chance) -> tuple[State, list[Event]]:
        """Check the deal and open the first lot."""
        values = setup.get("values")
        require(
            isinstance(values, list)
            and len(values) == LOTS
            and all(is_wholes(row, SEATS, 1, TOP_VALUE) for row in values),
            "values must be three lists of three numbers from 1 to 10",
        )
        state = State(tuple(tuple(row) for row in values))
        return state, _open_lot(state)

    def asks(self, state: State) -> dict[int, Ask]:
        """Ask the next speaker, or everyone for a bid."""
        if state.lot == LOTS:
            return {}
        if state.spoken < SEATS:
            return {(state.lot + state.spoken) % SEATS: Ask({"speak": None}, talk=True)}
        return {
            seat: Ask({"bid": Counts("coins", (TOP_VALUE,)), "pass": None}) for seat in range(SEATS)
        }

    def step(
        self, state: State, moves: Mapping[int, Move | None], chance: Chance
    ) -> tuple[State, list[Event]]:
        """Play one speech, or sell the lot."""
        if state.spoken < SEATS:
            events = [(move or Move("speak")).event(seat, EVERYONE) for seat, move in moves.items()]
            return replace(state, spoken=state.spoken + 1), events
        played = [moves[seat] or Move("pass") for seat in range(SEATS)]
        events = [move.event(seat, only(seat)) for seat, move in enumerate(played)]
        bids = [move["coins"][0] if move.action == "bid" else 0 for move in played]
        state, sale = _sell(state, bids, chance)
        return state, [*events, sale, *(_open_lot(state) if state.lot < LOTS else _close(state))]

    def out(self, state: State) -> frozenset[int]:
        """Nobody is ever out."""
        return frozenset()

    def result(self, state: State) -> Result | None:
        """The highest profit wins."""
        return _result(state) if state.lot == LOTS else None


def _open_lot(state: State) -> list[Event]:
    """Announce the lot and tell each seat its value."""
    lot = state.lot + 1
    return [Event("lot", EVERYONE, {"lot": lot})] + [
        Event("value", only(seat), {"holder": seat, "lot": lot, "value": value})
        for seat, value in enumerate(state.values[state.lot])
    ]


def _sell(state: State, bids: list[int], chance: Chance) -> tuple[State, Event]:
    """Give the lot to the highest bidder, if anyone bid."""
    price, lot, scores = max(bids), state.lot + 1, list(state.scores)
    event = Event("unsold", EVERYONE, {"lot": lot})
    if price:
        buyer = chance.pick([seat for seat, bid in enumerate(bids) if bid == price], "tie", lot)
        scores[buyer] += state.values[state.lot][buyer] - price
        event = Event("sold", EVERYONE, {"lot": lot, "buyer": buyer, "price": price})
    return State(state.values, lot, 0, tuple(scores)), event


def _result(state: State) -> Result:
    """Rank the seats by profit."""
    best = max(state.scores)
    top = tuple(seat for seat, score in enumerate(state.scores) if score == best)
    return Result.by_top_score(top, state.scores)


def _close(state: State) -> list[Event]:
    """Publish the profits."""
    data = {"winners": list(_result(state).winners), "scores": list(state.scores)}
    return [Event("result", EVERYONE, data)]
