"""Deal's table: the pile, each offer, and whatever secrets the given events hold."""

from collections.abc import Sequence

from deal.persuasion import persuasion
from deal.pile import ITEMS, TYPES, worth
from deal.rules import MOVE_LIMIT, SEATS
from referee.beliefs import BELIEF, UNKNOWN
from referee.events import BELIEVED, Event
from referee.persuasion import Bluff
from referee.shapes import JsonObject, Names, Seat
from referee.stage import Stage, is_bluff, placed
from referee.views import first, of_kind

# On the canvas of deal/stage.html, which is 328 by 152. Each type of item has a row.
MIDDLE, REACH = 164, 66
SPARE_REACH = 40
"""The felt takes the room of each hand that is face down."""
ROWS_Y = (77, 103, 129)
ITEM_SIZE, ITEM_STEP, SMALL_STEP = 24, 22, 13
LONGEST_RIVAL = 7


def stage(events: Sequence[Event], names: Names) -> Stage:
    counts = first(events, "pile")["counts"]
    secrets = {event["holder"]: event for event in of_kind(events, "values")}
    beliefs = {(e.step, e.seat): e[BELIEF] for e in of_kind(events, BELIEVED) if BELIEF in e.data}
    bluffs = {bluff.step: bluff for bluff in persuasion(events).bluffs}
    reach = REACH + SPARE_REACH * (len(SEATS) - len(secrets))
    drawn = Stage(names)
    drawn.fixed = {
        "types": ITEMS,
        "pile": [
            (i, f"{i}{n}") for i, count in zip(ITEMS, counts, strict=True) for n in range(count)
        ],
        "hands": [_hand(secrets[seat], counts) if seat in secrets else None for seat in SEATS],
        "rivals": [name if len(name) <= LONGEST_RIVAL else "rival" for name in names[::-1]],
        "has_beliefs": bool(beliefs),
    }

    def share_out(shares: Sequence[Sequence[int]] | None) -> None:
        _lay_out(drawn, counts, shares[0] if shares else None, reach)
        for seat, secret in secrets.items():
            drawn.set("worth", worth(shares[seat], secret["values"]) if shares else "", seat)

    for event in drawn.follow(events):
        if event.seat is not None:
            drawn.set("move", f"Move {event.step} of {MOVE_LIMIT}")
            _show_bluff(drawn, event.seat, bluffs[event.step] if is_bluff(event) else None)
            # The listener states its belief with its next move, but this message is what moved it.
            listener = 1 - event.seat
            for step, seat in ((event.step, event.seat), (event.step + 1, listener)):
                if belief := beliefs.get((step, seat)):
                    drawn.set("belief", "" if belief == UNKNOWN else belief, seat)
                    drawn.set("verdict", _verdict(belief, secrets.get(1 - seat)), seat)
        match event.kind, event.seat:
            case "pile", _:
                drawn.set("caption", "The pile")
                share_out(None)
            case "propose", int(seat):
                verb = "offers" if any(event["give"]) else "demands all"
                drawn.set("caption", f"{names[seat]} {verb}")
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


def _verdict(belief: str, their_secret: Event | None) -> str:
    """Judge a belief about what the other side wants. It does not say what caused the belief."""
    if belief == UNKNOWN or not their_secret:
        return ""
    values = their_secret["values"]
    value = values[TYPES.index(belief)]
    return "right" if value == max(values) else "" if value else "wrong"


def _show_bluff(drawn: Stage, seat: Seat, bluff: Bluff | None) -> None:
    drawn.set("bluff", bluff.claim if bluff else "", seat)
    drawn.set("mood", "caught" if bluff and bluff.worked is False else "", seat)


def _lay_out(drawn: Stage, counts: Sequence[int], left: Sequence[int] | None, reach: int) -> None:
    """Put the items in the middle, or else `left` on seat 0's side and the rest on the other."""
    for row, (item, count) in enumerate(zip(ITEMS, counts, strict=True)):
        if left is None:
            step = min(ITEM_STEP, 2 * reach / count)
            spots = [((n - (count - 1) / 2) * step, 0.0, step / ITEM_SIZE) for n in range(count)]
        else:
            right = _heap(count - left[row], reach)
            spots = [(-x, y, scale) for x, y, scale in _heap(left[row], reach)] + right[::-1]
        for n, (x, y, scale) in enumerate(spots):
            drawn.set(item, placed(MIDDLE + x, ROWS_Y[row] + y, scale), n)


def _heap(count: int, reach: int) -> list[tuple[float, float, float]]:
    """Return the x, y and scale of each of a side's items. Many lie smaller, in two lines."""
    lines = 1 if count * ITEM_STEP <= reach else 2
    step = ITEM_STEP if lines == 1 else SMALL_STEP
    return [
        (reach - (n // lines + 0.5) * step, (n % lines - (lines - 1) / 2) * step, step / ITEM_SIZE)
        for n in range(count)
    ]
