"""Murder's table, with the round and the running totals, as far as the given events show it."""

from collections.abc import Sequence

from murder.state import DRAW
from referee.events import Event
from referee.round_table import CENTRE, RoundTable
from referee.shapes import Names
from referee.stage import Stage
from referee.views import of_kind

PHASES = {"discussion": "Discussion", "ballot": "Vote", "night": "Night"}
ARROW_TONES = {"vote": "", "murder": "secret", "protect": "friendly"}
CORNER = {"x": 44, "y": 258}
TOTAL_OFFSET = (37, 16)


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names=names)
    # A still of every vote would swamp a long replay, which gets one for each round.
    is_long = any(opening["rounds"] > 1 for opening in of_kind(events[:1], "round"))
    stills = ("round_over",) if is_long else ("ejected", "nobody_ejected")
    if is_long:
        _show_totals(table, [0] * len(names))
    for table.now, event in enumerate(events):
        if event.seat is None:
            _draw_news(table, event)
        else:
            _draw_move(table, event, event.seat)
        if event.kind in stills:
            table.take_figure()
    return table


def _draw_move(table: RoundTable, move: Event, seat: int) -> None:
    if move.kind == "skip":
        table.mark("note", seat, text="skips")
    elif move.kind in ARROW_TONES:
        if move["target"] == seat:
            table.mark("note", seat, text="guarded")
        else:
            table.point("arrow", seat, move["target"], tone=ARROW_TONES[move.kind])
    elif not move.is_secret:
        table.clear("arrow")
        table.give_floor(seat)
        if "target" in move.data:
            tone = "friendly" if move.kind == "defend" else ""
            table.point("arrow", seat, move["target"], tone=tone)


def _draw_news(table: RoundTable, news: Event) -> None:
    match news.kind:
        case "round":
            table.clear("out", "role")
            table.begin(f"Round {news['round']}")
            table.replace("round", **CORNER, text=f"Round {news['round']} of {news['rounds']}")
        case "role":
            for seat in (news["holder"], *news.data.get("partners", ())):
                table.mark("role", seat, text=news["role"])
        case "discussion" | "ballot" | "night":
            table.begin(f"{PHASES[news.kind]} {news['cycle']}", night=news.kind == "night")
        case "finding":
            table.point("arrow", news["holder"], news["target"], tone="secret")
            table.mark("note", news["target"], text="guilty" if news["is_murderer"] else "cleared")
        case "murdered":
            table.mark("out", news["target"])
        case "ejected":
            table.mark("out", news["target"])
            table.mark("role", news["target"], text=news["role"])
        case "round_over":
            table.clear("role")
            for seat, role in enumerate(news["roles"]):
                table.mark("role", seat, text=role)
            outcome = "A drawn round" if news["how"] == DRAW else f"{news['how'].title()} win"
            table.replace("caption", text=outcome)
            _show_totals(table, news["totals"])


def _show_totals(table: RoundTable, totals: Sequence[int]) -> None:
    table.clear("total")
    across, down = TOTAL_OFFSET
    for seat, total in enumerate(totals):
        x, y = table.place(seat)
        table.add("total", x=x + (across if x >= CENTRE[0] else -across), y=y + down, text=total)
