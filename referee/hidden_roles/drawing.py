"""Nights, talk and votes, drawn on the round table."""

from referee.events import Event
from referee.round_table import RoundTable


def draw_event(table: RoundTable, event: Event) -> None:
    """Draw an event that games with votes have in common, and pass over any other."""
    match event.kind, event.seat:
        case "role", _:
            table.show_role(event["holder"], event["role"])
        case "night", _:
            table.begin(f"Night {event['cycle']}", night=True)
        case "day", _:
            table.begin(f"Day {event['cycle']}")
        case "ballot", _:
            table.begin(f"Vote {event['cycle']}")
        case "vote", int(seat):
            table.aim(seat, event["target"])
        case "skip", int(seat):
            table.note(seat, "skips")
        case "ejected", _:
            table.eject(event["target"], event["role"])
        case "nobody_ejected", _:
            table.set("caption", "Nobody is out")
        case "nobody_died", _:
            table.set("caption", "Nobody died")
