"""Deal's table: the pile, each offer, and whatever secrets the given events hold."""

from collections.abc import Sequence

from deal.persuasion import persuasion
from deal.pile import ITEMS, TYPES, worth
from deal.rules import SEATS
from referee.beliefs import BELIEF, UNKNOWN
from referee.events import BELIEVED, Event
from referee.persuasion import Bluff
from referee.shapes import JsonObject, Names, Seat
from referee.stage import Stage, is_bluff, placed
from referee.views import first, of_kind

# On the canvas of deal/stage.html, which is 328 by 152. Each type of item has a row.
MIDDLE, REACH = 164, 66
ROWS_Y = (77, 103, 129)
ITEM_SIZE, ITEM_STEP, SMALL_STEP = 24, 22, 13


def stage(events: Sequence[Event], names: Names) -> Stage:
    counts = first(events, "pile")["counts"]
    secrets = {event["holder"]: event for event in of_kind(events, "values")}
    beliefs = {(e.step, e.seat): e[BELIEF] for e in of_kind(events, BELIEVED) if BELIEF in e.data}
    bluffs = {bluff.step: bluff for bluff in persuasion(events).bluffs}
    drawn = Stage(names)
    drawn.fixed = {
        "types": ITEMS,
        "pile": [
            (i, f"{i}{n}") for i, count in zip(ITEMS, counts, strict=True) for n in range(count)
        ],
        "hands": [_hand(secrets[seat], counts) if seat in secrets else None for seat in SEATS],
        "has_beliefs": bool(beliefs),
    }

    def share_out(shares: Sequence[Sequence[int]] | None) -> None:
        _lay_out(drawn, counts, shares[0] if shares else None)
        for seat, secret in secrets.items():
            drawn.set("worth", worth(shares[seat], secret["values"]) if shares else "", seat)

    for event in drawn.follow(events):
        if event.seat is not None:
            _show_bluff(drawn, event.seat, bluffs[event.step] if is_bluff(event) else None)
            # The listener states its belief with its next move, but this message is what moved it.
            listener = 1 - event.seat
            for step, seat in ((event.step, event.seat), (event.step + 1, listener)):
                if belief := beliefs.get((step, seat)):
                    told = [b for b in bluffs.values() if b.seat != seat and b.step <= event.step]
                    drawn.set("belief", "" if belief == UNKNOWN else belief, seat)
                    drawn.set("verdict", _verdict(belief, secrets.get(1 - seat), told), seat)
        match event.kind, event.seat:
            case "pile", _:
                drawn.set("caption", "The pile")
                share_out(None)
            case "propose", int(seat):
                drawn.set("caption", f"{names[seat]} offers")
                share_out([event["keep"], event["give"]][:: -1 if seat else 1])
            case "accept", int(seat):
                drawn.set("caption", f"{names[seat]} accepts")
            case "walk", int(seat):
                drawn.set("caption", f"{names[seat]} walks away")
            case "deal" | "no_deal", _:
                drawn.set("ending", "Deal" if event.kind == "deal" else "No deal")
                drawn.clear("bluff", "mood")
                share_out(event.data.get("shares"))
            case "result", _:
                for seat, score in enumerate(event["scores"]):
                    drawn.set("worth", score, seat)
    return drawn


def _hand(secret: Event, counts: Sequence[int]) -> JsonObject:
    values = list(zip(ITEMS, counts, secret["values"], strict=True))
    return {"values": values, "walk_away": secret["walk_away"]}


def _verdict(belief: str, their_secret: Event | None, their_bluffs: Sequence[Bluff]) -> str:
    """Return the words before the item that a side believes the other wants."""
    if belief == UNKNOWN:
        return ""
    by_words = (b for b in their_bluffs if not (b.offers_agree or b.was_believed_already))
    if any(bluff.worked and bluff.claim == belief for bluff in by_words):
        return "Believes the bluff:"
    values = their_secret["values"] if their_secret else None
    is_right = values and values[TYPES.index(belief)] == max(values)
    return "Knows they want" if is_right else "Thinks they want"


def _show_bluff(drawn: Stage, seat: Seat, bluff: Bluff | None) -> None:
    drawn.set("bluff", bluff.claim if bluff else "", seat)
    drawn.set("mood", "caught" if bluff and bluff.worked is False else "", seat)


def _lay_out(drawn: Stage, counts: Sequence[int], left: Sequence[int] | None) -> None:
    """Put the items in the middle, or else `left` on seat 0's side and the rest on the other."""
    for row, (item, count) in enumerate(zip(ITEMS, counts, strict=True)):
        if left is None:
            step = min(ITEM_STEP, 2 * REACH / count)
            spots = [((n - (count - 1) / 2) * step, 0.0, step / ITEM_SIZE) for n in range(count)]
        else:
            right = _heap(count - left[row])
            spots = [(-x, y, scale) for x, y, scale in _heap(left[row])] + right[::-1]
        for n, (x, y, scale) in enumerate(spots):
            drawn.set(item, placed(MIDDLE + x, ROWS_Y[row] + y, scale), n)


def _heap(count: int) -> list[tuple[float, float, float]]:
    """Return the x, y and scale of each of a side's items. Many lie smaller, in two lines."""
    lines = 1 if count * ITEM_STEP <= REACH else 2
    step = ITEM_STEP if lines == 1 else SMALL_STEP
    return [
        (REACH - (n // lines + 0.5) * step, (n % lines - (lines - 1) / 2) * step, step / ITEM_SIZE)
        for n in range(count)
    ]
