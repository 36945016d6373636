"""Hiding messages and replacing removed names whenever a match is read. No stored row changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from matches.mentions import name_hash, name_replacer
from matches.models import Match, Seat
from referee.events import WITHHELD
from referee.inner import PRIVATE_WORDS
from referee.shapes import JsonObject

FREE_TEXT = ("say", *PRIVATE_WORDS)


@dataclass(frozen=True)
class Redactions:
    """The hidden messages and former names that are noted on one match's seats."""

    match: Match
    seats: Sequence[Seat]

    @classmethod
    def of(cls, match: Match) -> "Redactions":
        return cls(match, list(match.seats.all()))

    def applied(self, step: int, seat: int | None, fields: JsonObject) -> JsonObject:
        """Return a stored move's or event's fields, with hidden messages and old names replaced."""
        shown = self.renamed_fields(fields)
        if (
            "say" in fields
            and seat is not None
            and (say := self._replacement(step, seat)) is not None
        ):
            return shown | {"say": say}
        return shown

    def renamed(self, text: str) -> str:
        """Replace the seats' former names in any text about this match."""
        return self._rename(text) if self._rename else text

    def renamed_fields(self, fields: JsonObject) -> JsonObject:
        if not self._rename:
            return fields
        return fields | {name: self._rename(fields[name]) for name in FREE_TEXT if name in fields}

    def message(self, step: int, seat: int) -> str:
        """Return a message even if it is hidden. Show it only to staff and its author."""
        if (step, seat) in self._origin_messages:
            return self._origin_messages[step, seat]
        move = self.match.moves.filter(step=step, seat=seat, content__has_key="say").first()
        return self.renamed(move.content["say"]) if move and move.content else ""

    def _replacement(self, step: int, seat: int) -> str | None:
        """Return the text that replaces a stored message, or None if the message stands."""
        is_hidden = step in self.seats[seat].hidden_steps
        return WITHHELD if is_hidden else self._origin_messages.get((step, seat))

    @cached_property
    def _rename(self) -> Callable[[str], str] | None:
        former = {hashed: seat.name for seat in self.seats for hashed in seat.former_names}
        kept = map(name_hash, [WITHHELD, *(seat.name for seat in self.seats)])
        return name_replacer({**former, **dict.fromkeys(kept)}) if former else None

    @cached_property
    def _origin_messages(self) -> dict[tuple[int, int], str]:
        """The messages that a lab match reads from its origin, by step and seat."""
        origin = self.match.origin
        if origin is None:
            return {}
        theirs, step = Redactions.of(origin), self.match.origin_step
        rename = seat_renamer(
            [s.name for s in theirs.seats],
            [s.name for s in self.seats],
            [s.former_names for s in theirs.seats],
        )
        # The lab's own seat, which alone has a coach, made a new move at that step.
        own = {(step, s.number) for s in self.seats if s.agent and not s.agent.is_house}
        return {
            (row.step, row.seat): rename(
                theirs._replacement(row.step, row.seat) or row.content["say"]
            )
            for row in origin.moves.filter(step__lte=step, content__has_key="say")
            if row.content and (row.step, row.seat) not in own
        }


def seat_renamer(
    old_names: Sequence[str], new_names: Sequence[str], former_hashes: Sequence[Sequence[str]] = ()
) -> Callable[[str], str]:
    """Return a function that replaces each seat's old or former names with its new one.

    A name that several seats share, as deleted agents do, identifies none of them and is kept.
    """
    former = {
        hashed: new_names[seat] for seat, hashes in enumerate(former_hashes) for hashed in hashes
    }
    changes = {
        name_hash(old): None if old == new or old_names.count(old) > 1 else new
        for old, new in zip(old_names, new_names, strict=True)
    }
    return name_replacer({**former, **changes, name_hash(WITHHELD): None})
