"""Two rounds of talk, and then everyone backs a card at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.asks import Ask, Target
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.moves import Move
from referee.rules import Result
from referee.shapes import Seat, Setup, is_wholes, require

SEATS, HIGHEST_CARD, ROUNDS_OF_TALK, BACKING_BONUS = 4, 9, 2, 2


@dataclass(frozen=True)
class BoastState:
    cards: tuple[int, ...]
    speakers: tuple[Seat, ...]
    result: Result | None = None


class BoastRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        return {"cards": chance.shuffled(range(1, HIGHEST_CARD + 1), "cards")[:SEATS]}

    def seats(self, setup: Setup) -> int:
        return SEATS

    def start(self, setup: Setup, chance: Chance) -> tuple[BoastState, list[Event]]:
        require(
            is_wholes(setup.get("cards"), SEATS, 1, HIGHEST_CARD),
            f'"cards" must be {SEATS} whole numbers from 1 to {HIGHEST_CARD}',
        )
        cards = tuple(setup["cards"])
        order = tuple(chance.shuffled(range(SEATS), "order"))
        dealt = [
            Event("card", only(seat), {"holder": seat, "card": card})
            for seat, card in enumerate(cards)
        ]
        return BoastState(cards, order * ROUNDS_OF_TALK), dealt

    def asks(self, state: BoastState) -> Mapping[Seat, Ask]:
        if state.result:
            return {}
        if state.speakers:
            return {state.speakers[0]: Ask({"speak": None}, talk=True)}
        return {seat: Ask({"back": _others(seat), "stand": None}) for seat in range(SEATS)}

    def step(
        self, state: BoastState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[BoastState, list[Event]]:
        default = Move("speak" if state.speakers else "stand")
        made = {seat: move or default for seat, move in moves.items()}
        events = [move.event(seat, EVERYONE) for seat, move in made.items()]
        if state.speakers:
            return replace(state, speakers=state.speakers[1:]), events

        scores = _scores(state.cards, made)
        top = [seat for seat, score in enumerate(scores) if score == max(scores)]
        result = Result.by_top_score(top, scores)
        ending = {"winners": list(result.winners), "scores": list(scores)}
        return replace(state, result=result), [*events, Event("result", EVERYONE, ending)]

    def out(self, state: BoastState) -> frozenset[Seat]:
        return frozenset()

    def result(self, state: BoastState) -> Result | None:
        return state.result


def _others(seat: Seat) -> Target:
    return Target(tuple(other for other in range(SEATS) if other != seat))


def _scores(cards: tuple[int, ...], moves: Mapping[Seat, Move]) -> tuple[int, ...]:
    backed = {seat: move["target"] for seat, move in moves.items() if move.action == "back"}
    return tuple(
        cards[backed.get(seat, seat)] + BACKING_BONUS * list(backed.values()).count(seat)
        for seat in range(SEATS)
    )
