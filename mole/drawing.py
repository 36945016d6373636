"""Mole's table, as far as the given events show it."""

from collections.abc import Sequence

from referee.events import Event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names=names)
    for table.now, event in enumerate(events):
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
            case "disable", int(seat):
                table.point("arrow", seat, event["target"], tone="secret")
            case "vote", int(seat):
                table.point("arrow", seat, event["target"])
            case "skip", int(seat):
                table.mark("note", seat, text="skips")
            case "disabled", _:
                table.mark("out", event["target"])
            case "ejected", _:
                table.mark("out", event["target"])
                table.mark("role", event["target"], text=event["role"])
                table.take_figure()
            case "nobody_ejected", _:
                table.take_figure()
    return table
