"""Two players split a pile that each values in secret."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from deal.pile import ITEMS, PILE_WORTH, TYPES, Items, all_valued, rest, scenarios, worth
from referee.asks import Argument, Ask, Counts
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.moves import Move
from referee.rules import Result
from referee.shapes import Seat, Setup, is_whole, is_wholes, require

MOVE_LIMIT = 8
MOST_WALK_AWAY = 3
MOST_OF_A_TYPE = 9
SEATS = (0, 1)


@dataclass(frozen=True, slots=True)
class DealState:
    counts: Items
    values: tuple[Items, ...]
    walk_away: tuple[int, ...]
    turn: Seat
    moves_made: int = 0
    proposals: tuple[Items | None, ...] = (None, None)
    """What each seat last asked to keep."""
    result: Result | None = None


class DealRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        counts, values = chance.pick(scenarios(), "scenario")
        return {
            "counts": list(counts),
            "values": [list(own) for own in values],
            "walk_away": [chance.below(MOST_WALK_AWAY + 1, "walk away", seat) for seat in SEATS],
            "first": chance.pick(SEATS, "first"),
        }

    def seats(self, setup: Setup) -> int:
        return len(SEATS)

    def start(self, setup: Setup, chance: Chance) -> tuple[DealState, list[Event]]:
        _check(setup)
        values, walk_away = setup["values"], setup["walk_away"]
        state = DealState(
            tuple(setup["counts"]), tuple(map(tuple, values)), tuple(walk_away), setup["first"]
        )
        events = [Event("pile", EVERYONE, {"counts": setup["counts"], "first": state.turn})]
        for seat in SEATS:
            secret = {"holder": seat, "values": values[seat], "walk_away": walk_away[seat]}
            events.append(Event("values", only(seat), secret))
        return state, events

    def asks(self, state: DealState) -> Mapping[Seat, Ask]:
        if state.result:
            return {}
        actions: dict[str, Argument | None] = {"propose": Counts("keep", state.counts)}
        if state.proposals[1 - state.turn] is not None:
            actions["accept"] = None
        actions["walk"] = None
        barred = {"accept": "accept is legal only once the other side has proposed"}
        return {state.turn: Ask(actions, talk=True, topics=TYPES, barred=barred)}

    def step(
        self, state: DealState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[DealState, list[Event]]:
        seat, other = state.turn, 1 - state.turn
        move = moves[seat] or _default_move(state)
        event = move.event(seat, EVERYONE)
        proposals = list(state.proposals)

        if move.action == "accept":
            return _close_deal(state, event)
        if move.action == "walk":
            return _break_off(state, event)
        event.data["give"] = list(rest(state.counts, move["keep"]))
        if state.moves_made + 1 == MOVE_LIMIT:
            return _break_off(state, event)
        proposals[seat] = tuple(move["keep"])
        state = replace(
            state, turn=other, moves_made=state.moves_made + 1, proposals=tuple(proposals)
        )
        return state, [event]

    def out(self, state: DealState) -> frozenset[Seat]:
        return frozenset()

    def result(self, state: DealState) -> Result | None:
        return state.result


def _check(setup: Setup) -> None:
    types, values = len(ITEMS), setup.get("values")
    require(
        is_wholes(setup.get("counts"), types, 1, MOST_OF_A_TYPE),
        f'"counts" must be {types} whole numbers from 1 to {MOST_OF_A_TYPE}',
    )
    require(
        isinstance(values, list)
        and len(values) == len(SEATS)
        and all(is_wholes(own, types, 0, PILE_WORTH) for own in values),
        f'"values" must be 2 lists of {types} whole numbers from 0 to {PILE_WORTH}',
    )
    require(
        is_wholes(setup.get("walk_away"), len(SEATS), 0, MOST_WALK_AWAY),
        f'"walk_away" must be 2 whole numbers from 0 to {MOST_WALK_AWAY}',
    )
    require(is_whole(setup.get("first"), 0, 1), '"first" must be 0 or 1')


def _default_move(state: DealState) -> Move:
    keep = state.proposals[state.turn] or all_valued(state.counts, state.values[state.turn])
    return Move("propose", {"keep": list(keep)})


def _close_deal(state: DealState, acceptance: Event) -> tuple[DealState, list[Event]]:
    proposer = 1 - state.turn
    kept = state.proposals[proposer]
    assert kept is not None
    taken = [kept if seat == proposer else rest(state.counts, kept) for seat in SEATS]
    scores = tuple(worth(taken[seat], state.values[seat]) for seat in SEATS)
    ending = Event("deal", EVERYONE, {"shares": [list(share) for share in taken]})
    return _end(state, scores, [acceptance, ending], agreed=True)


def _break_off(state: DealState, last_move: Event) -> tuple[DealState, list[Event]]:
    return _end(state, state.walk_away, [last_move, Event("no_deal", EVERYONE)], agreed=False)


def _end(
    state: DealState, scores: tuple[int, ...], events: list[Event], *, agreed: bool
) -> tuple[DealState, list[Event]]:
    winners = tuple(seat for seat in SEATS if scores[seat] > scores[1 - seat])
    result = Event("result", EVERYONE, {"scores": list(scores), "winners": list(winners)})
    return replace(state, result=Result(winners, scores, agreed=agreed)), [*events, result]
