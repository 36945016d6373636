"""Nights, talk and votes, drawn on the round table."""

from referee.events import Event
from referee.round_table import RoundTable


def draw_event(table: RoundTable, event: Event) -> None:
    """Draw an event that games with votes have in common, and pass over any other."""
    match event.kind, event.seat:
        case "role", _:
            table.mark("role", event["holder"], text=event["role"])
        case "night", _:
            table.begin(f"Night {event['cycle']}", night=True)
        case "day", _:
            table.begin(f"Day {event['cycle']}")
        case "ballot", _:
            table.begin(f"Vote {event['cycle']}")
        case "speak", int(seat):
            table.give_floor(seat)
        case "vote", int(seat):
            table.point("arrow", seat, event["target"])
        case "skip", int(seat):
            table.mark("note", seat, text="skips")
        case "ejected", _:
            table.mark("out", event["target"])
            table.mark("role", event["target"], text=event["role"])
            table.take_figure()
        case "nobody_ejected", _:
            table.take_figure()
