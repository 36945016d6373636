"""A match so far, gathered from its public events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.events import Event
from referee.shapes import Seat
from trust.promises import broke_word
from trust.rules import SEATS, choice_in
from trust.scoring import HOSTILE, INTENTS, Choice, on_top, payoff


class Round(NamedTuple):
    number: int
    moves: Mapping[Seat, Event]
    before: tuple[int, ...]
    after: tuple[int, ...]

    @property
    def choices(self) -> dict[Seat, Choice]:
        return {seat: choice_in(move) for seat, move in self.moves.items()}

    def intent(self, seat: Seat) -> str:
        return self.moves[seat].kind

    def change(self, seat: Seat) -> int:
        return self.after[seat] - self.before[seat]

    def met(self, seat: Seat) -> dict[Seat, int]:
        """Return the points that the seat got from each player that it met."""
        chosen = self.moves[seat].data.get("target") if seat in self.moves else None
        partners = sorted({*self.aiming_at(seat), *([] if chosen is None else [chosen])})
        return {s: payoff(self.intent(seat), self.intent(s), self.number) for s in partners}

    def aiming_at(self, seat: Seat) -> list[Seat]:
        return [other for other, move in self.moves.items() if move.data.get("target") == seat]

    def aggressors(self, seat: Seat) -> list[Seat]:
        return [other for other in self.aiming_at(seat) if self.intent(other) in HOSTILE]


@dataclass(frozen=True)
class Ballot:
    after_round: int
    scores: tuple[int, ...]
    immune: list[Seat]
    moves: dict[Seat, Event] = field(default_factory=dict)

    def candidates(self, voter: Seat) -> list[Seat]:
        return [seat for seat in self.moves if seat != voter and seat not in self.immune]


@dataclass
class History:
    house: list[Seat] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    ballots: list[Ballot] = field(default_factory=list)
    out: dict[Seat, Event] = field(default_factory=dict)

    @classmethod
    def of(cls, events: Iterable[Event]) -> "History":
        past, moves = cls(), {}
        for event in events:
            kind, seat = event.kind, event.seat
            if seat is not None:
                if kind in INTENTS:
                    moves[seat] = event
                elif kind in ("vote", "skip"):
                    past.ballots[-1].moves[seat] = event
            elif kind == "scored":
                past.rounds.append(Round(event["round"], moves, past.scores, (*event["scores"],)))
                moves = {}
            elif kind == "ballot":
                past.ballots.append(Ballot(event["round"], past.scores, event["immune"]))
            elif kind == "out":
                past.out[event["target"]] = event
            elif kind == "lobby":
                past.house = event["house"]
        return past

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rounds[-1].after if self.rounds else (0,) * SEATS

    @property
    def active(self) -> list[Seat]:
        return [seat for seat in range(SEATS) if seat not in self.out]

    @property
    def on_top(self) -> list[Seat]:
        return on_top(self.scores, self.active)

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    def moves_of(self, seat: Seat) -> list[Event]:
        return [played.moves[seat] for played in self.rounds if seat in played.moves]

    def lies(self, seat: Seat) -> int:
        return sum(map(broke_word, self.moves_of(seat)))
