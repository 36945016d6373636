"""Every split that a Deal could have ended in, and the offers that were made."""

from collections.abc import Sequence

from deal.pile import PILE_WORTH, rest, shares, worth
from referee.events import Event
from referee.shapes import JsonObject, Names
from referee.stage import label
from referee.views import first, of_kind

# On a canvas of 320 by 310.
ORIGIN, POINT_SIZE = (44, 266), 25


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    """Plot every split by its worth to each side. The events must hold both sides' secrets."""
    counts = first(events, "pile")["counts"]
    ours, theirs = of_kind(events, "values")

    def points(share: Sequence[int]) -> tuple[int, int]:
        return worth(share, ours["values"]), worth(rest(counts, share), theirs["values"])

    splits = sorted(set(map(points, shares(counts))))
    best = [a for a in splits if not any(b != a and b[0] >= a[0] and b[1] >= a[1] for b in splits)]
    proposals = list(of_kind(events, "propose"))
    offers = [points(p["keep"] if p.seat == 0 else p["give"]) for p in proposals]
    made_at: dict[tuple[int, int], list[int]] = {}
    for number, offer in enumerate(offers, 1):
        made_at.setdefault(offer, []).append(number)
    walk = ours["walk_away"], theirs["walk_away"]
    deal = next(of_kind(events, "deal"), None)
    return {
        "names": names,
        "labels": [label(name, 20) for name in names],
        "ticks": [{"n": n, **_spot((n, n))} for n in range(0, PILE_WORTH + 1, 2)],
        "splits": [_spot(split) for split in splits],
        "best": [{"points": _in_words(split), **_spot(split)} for split in best],
        "walk_away": {"points": _in_words(walk), **_spot(walk)},
        "path": [_spot(offer) for offer in offers],
        "marks": [
            {"number": moves[0], "seat": proposals[moves[0] - 1].seat, **_spot(offer)}
            for offer, moves in made_at.items()
        ],
        "offers": list(map(_in_words, offers)),
        "deal": _spot(points(deal["shares"][0])) if deal else None,
    }


def _in_words(points: tuple[int, int]) -> str:
    return f"{points[0]} and {points[1]}"


def _spot(points: tuple[int, int]) -> dict[str, int]:
    return {"x": ORIGIN[0] + points[0] * POINT_SIZE, "y": ORIGIN[1] - points[1] * POINT_SIZE}
