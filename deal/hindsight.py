"""A finished Deal as one seat's reviewer sees it, with both sides' secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deal.pile import Items, rest, worth
from referee.events import Event
from referee.shapes import Names, Seat
from referee.views import first, of_kind


class Score(NamedTuple):
    ours: int
    theirs: int

    @property
    def standing(self) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        return (self.ours > self.theirs) - (self.ours < self.theirs)

    def __str__(self) -> str:
        return f"{('a loss', 'a draw', 'a win')[self.standing + 1]}, {self.ours} to {self.theirs}"


@dataclass(frozen=True)
class Hindsight:
    seat: Seat
    name: str
    rival: str
    counts: Items
    values: Items
    rival_values: Items
    no_deal: Score
    final: Score
    moves: Sequence[Event]
    """The moves of both sides. A move's step is also its number, from 1."""

    @classmethod
    def of(cls, events: Sequence[Event], seat: Seat, names: Names) -> "Hindsight":
        secrets = {event["holder"]: event for event in of_kind(events, "values")}
        ours, theirs = secrets[seat], secrets[1 - seat]
        scores = first(events, "result")["scores"]
        return cls(
            seat=seat,
            name=names[seat],
            rival=names[1 - seat],
            counts=tuple(first(events, "pile")["counts"]),
            values=tuple(ours["values"]),
            rival_values=tuple(theirs["values"]),
            no_deal=Score(ours["walk_away"], theirs["walk_away"]),
            final=Score(scores[seat], scores[1 - seat]),
            moves=list(of_kind(events, "propose", "accept", "walk")),
        )

    @property
    def own_moves(self) -> list[Event]:
        return [move for move in self.moves if move.seat == self.seat]

    @property
    def is_agreed(self) -> bool:
        return self.moves[-1].kind == "accept"

    @property
    def share(self) -> Sequence[int]:
        """What the seat got in the deal, if there was one."""
        offer = self.moves[-2]
        return list(offer["keep" if offer.seat == self.seat else "give"])

    def split(self, share: Sequence[int]) -> Score:
        return Score(worth(share, self.values), worth(rest(self.counts, share), self.rival_values))

    def terms(self, proposal: Event) -> Score:
        return self.split(proposal["keep" if proposal.seat == self.seat else "give"])

    def offer_before(self, move: Event) -> Score | None:
        return self.terms(self.moves[move.step - 2]) if move.step > 1 else None
