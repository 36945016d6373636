"""Mole's table, as far as the given events show it."""

from collections.abc import Sequence

from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names=names)
    for table.now, event in enumerate(events):
        match event.kind, event.seat:
            case "disable", int(seat):
                table.point("arrow", seat, event["target"], tone="secret")
            case "disabled", _:
                table.mark("out", event["target"])
            case _:
                draw_event(table, event)
    return table
