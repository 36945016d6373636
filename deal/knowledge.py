"""What one seat knows of the talks, read from its view."""

from dataclasses import dataclass

from deal.pile import Items, gives_more, worth
from referee.views import View, first, of_kind


@dataclass(frozen=True, slots=True)
class Knowledge:
    counts: Items
    values: Items
    walk_away: int
    demands: list[Items]
    """What this seat has asked to keep, oldest first."""
    offers: list[Items]
    """What the other side has offered this seat, oldest first."""

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        secret = first(view.events, "values")
        proposals = list(of_kind(view.events, "propose"))
        return cls(
            counts=tuple(first(view.events, "pile")["counts"]),
            values=tuple(secret["values"]),
            walk_away=secret["walk_away"],
            demands=[tuple(p["keep"]) for p in proposals if p.seat == view.seat],
            offers=[tuple(p["give"]) for p in proposals if p.seat != view.seat],
        )

    @property
    def move_number(self) -> int:
        return len(self.demands) + len(self.offers) + 1

    def worth(self, items: Items) -> int:
        return worth(items, self.values)

    @property
    def other_side_has_budged(self) -> bool:
        """Whether the other side's latest offer gives more of any type than its first did."""
        return bool(self.offers) and gives_more(self.offers[-1], self.offers[0])
