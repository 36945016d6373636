"""The fold: a match is its seed, its setup and its moves."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.asks import Ask
from referee.chance import Chance
from referee.events import BELIEVED, DEFAULTED, EVERYONE, THOUGHT, Event, only
from referee.moves import Answer, Move
from referee.rules import Result, Rules
from referee.shapes import Names, Seat, Setup
from referee.views import View


@dataclass(frozen=True, slots=True)
class Position:
    """A match between two steps. `step` numbers the one that is due, from 1."""

    rules: Rules[Any]
    chance: Chance
    setup: Setup
    state: Any
    step: int
    asks: Mapping[Seat, Ask]
    events: tuple[Event, ...]

    @classmethod
    def opening(cls, rules: Rules[Any], seed: int, setup: Setup | None = None) -> "Position":
        chance = Chance(seed)
        if setup is None:
            setup = rules.setup(chance)
        state, events = rules.start(setup, chance)
        return cls(rules, chance, setup, state, 1, rules.asks(state), tuple(events))

    @property
    def seats(self) -> range:
        return range(self.rules.seats(self.setup))

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.state)

    @property
    def out(self) -> frozenset[Seat]:
        return self.rules.out(self.state)

    def view(self, seat: Seat, names: Names) -> View:
        return View.of(seat, names, self.events)

    def after(self, answers: Mapping[Seat, Answer]) -> "Position":
        """Return the next position, given an answer from each seat that is asked."""
        if not self.asks:
            raise ValueError("the match is over")
        moves: dict[Seat, Move | None] = {}
        notes = []
        for seat in sorted(self.asks):
            answer = answers[seat]
            if isinstance(answer, Move):
                moves[seat] = answer
                if answer.private:
                    notes.append(Event(THOUGHT, only(seat), dict(answer.private), seat))
                if answer.beliefs:
                    notes.append(Event(BELIEVED, only(seat), dict(answer.beliefs), seat))
            else:
                moves[seat] = None
                ask = self.asks[seat]
                audience = only(seat) if ask.secret else EVERYONE
                cause = "no legal move came in time" if ask.discreet else answer.cause
                notes.append(Event(DEFAULTED, audience, {"cause": cause}, seat))
        state, events = self.rules.step(self.state, moves, self.chance)
        stamped = (Event(e.kind, e.audience, e.data, e.seat, self.step) for e in notes + events)
        return Position(
            self.rules,
            self.chance,
            self.setup,
            state,
            self.step + 1,
            self.rules.asks(state),
            (*self.events, *stamped),
        )
