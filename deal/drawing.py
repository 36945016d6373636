"""Deal drawn: the pile and each offer, and afterward every split that there could have been."""

from collections.abc import Sequence

from deal.pile import ITEMS, PILE_WORTH, rest, shares, worth
from referee.events import Event
from referee.shapes import JsonObject, Names
from referee.stage import Stage, label
from referee.views import first, of_kind

# On a canvas of 320 by 112.
TRAY_CENTRES = (79, 241)
ITEM_STEP, ITEMS_A_ROW = 28, 5

# On a canvas of 320 by 310.
ORIGIN, POINT_SIZE = (44, 266), 25


def stage(events: Sequence[Event], names: Names) -> Stage:
    drawn = Stage()
    values = {event["holder"]: event["values"] for event in of_kind(events, "values")}

    def share_out(taken: Sequence[Sequence[int]], active: int | None, verbs: Sequence[str]) -> None:
        drawn.clear("tray")
        for seat, items in enumerate(taken):
            drawn.add(
                "tray",
                x=TRAY_CENTRES[seat],
                title=f"{label(names[seat], 13)} {verbs[seat]}",
                items=_laid_out(items, ITEMS_A_ROW),
                worth=worth(items, values[seat]) if seat in values else None,
                is_active=active in (seat, None),
            )

    for drawn.now, event in enumerate(events):
        if event.kind in ("pile", "no_deal"):
            title = "The pile" if event.kind == "pile" else "No deal"
            drawn.clear("tray")
            drawn.add("pile", title=title, items=_laid_out(first(events, "pile")["counts"], 9))
        elif event.kind == "propose":
            drawn.clear("pile")
            order = 1 if event.seat == 0 else -1
            taken, verbs = [event["keep"], event["give"]], ["keeps", "would get"]
            share_out(taken[::order], event.seat, verbs[::order])
        elif event.kind == "deal":
            share_out(event["shares"], None, ["gets", "gets"])
        if event.kind == "propose":
            drawn.take_figure()
    return drawn


def _laid_out(counts: Sequence[int], a_row: int) -> list[JsonObject]:
    """Return each item's place, in rows centred on x = 0."""
    items = [item for item, count in zip(ITEMS, counts, strict=True) for _ in range(count)]
    rows = [items[start : start + a_row] for start in range(0, len(items), a_row)]
    top = 50 - len(rows) * ITEM_STEP // 2 + 10
    return [
        {
            "item": item,
            "x": (2 * column - len(row)) * ITEM_STEP // 2 + 2,
            "y": top + line * ITEM_STEP,
        }
        for line, row in enumerate(rows)
        for column, item in enumerate(row)
    ]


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
    deal = next(of_kind(events, "deal"), None)
    return {
        "names": names,
        "labels": [label(name, 20) for name in names],
        "ticks": [{"n": n, **_spot((n, n))} for n in range(0, PILE_WORTH + 1, 2)],
        "splits": [_spot(split) for split in splits],
        "best": [{"points": split, **_spot(split)} for split in best],
        "walk_away": {"points": (walk := (ours["walk_away"], theirs["walk_away"])), **_spot(walk)},
        "path": [_spot(offer) for offer in offers],
        "marks": [
            {"number": moves[0], "seat": proposals[moves[0] - 1].seat, **_spot(offer)}
            for offer, moves in made_at.items()
        ],
        "offers": [
            (names[p.seat or 0], *offer) for p, offer in zip(proposals, offers, strict=True)
        ],
        "deal": _spot(points(deal["shares"][0])) if deal else None,
    }


def _spot(points: tuple[int, int]) -> dict[str, int]:
    return {"x": ORIGIN[0] + points[0] * POINT_SIZE, "y": ORIGIN[1] - points[1] * POINT_SIZE}
