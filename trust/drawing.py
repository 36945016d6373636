"""Trust's table, as far as the given events show it."""

from collections.abc import Sequence

from referee.events import Event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names=names)
    upcoming, scores = "", []
    for table.now, event in enumerate(events):
        # A round stays on the table until the next one's moves are in. Sweeping it when the
        # next is announced would leave a live page with nothing to show.
        if upcoming and event.seat is not None:
            table.begin(upcoming)
            upcoming = ""
        match event.kind, event.seat:
            case "lobby", _:
                table.begin("Lobby")
            case "round", _:
                upcoming = f"Round {event['round']} ×{event['multiplier']}"
            case "ballot", _:
                upcoming = "Vote"
            case "speak", int(seat):
                table.give_floor(seat)
            case kind, int(seat) if "target" in event.data:
                table.point("arrow", seat, event["target"], tone=f"to-{kind}")
            case kind, int(seat):
                table.mark("note", seat, text=f"{kind}s")
            case "scored", _:
                scores = event["scores"]
                _show_scores(table, scores)
                _show_changes(table, event)
                table.take_figure()
            case "out", _:
                table.mark("out", event["target"])
                _show_scores(table, scores)  # Again, so that the cross does not hide one.
                if event["why"] == "vote":
                    table.take_figure()
    return table


def _show_scores(table: RoundTable, scores: Sequence[int]) -> None:
    table.clear("score")
    for seat, score in enumerate(scores):
        table.mark("score", seat, text=str(score))


def _show_changes(table: RoundTable, scored: Event) -> None:
    table.clear("note")
    for seat in scored["played"]:
        change = scored["changes"][seat]
        table.mark("note", seat, text=f"{change:+}", tone="loss" if change < 0 else "gain")
