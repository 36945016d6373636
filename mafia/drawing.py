"""Mafia's table, as far as the given events show it."""

from collections.abc import Sequence

from mafia.rules import MAFIA
from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage

NIGHT_NOTES = {"kill": "attacks", "investigate": "checks", "protect": "protects"}


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names=names)
    for table.now, event in enumerate(events):
        match event.kind, event.seat:
            case "partners", _:
                for partner in event["mafia"]:
                    table.mark("role", partner, text=MAFIA)
            case "turn", _:
                table.begin(f"Day {event['cycle']}, turn {event['turn']}")
            case "protect", int(seat) if seat == event["target"]:
                table.mark("note", seat, text="protects itself")
            case kind, int(seat) if kind in NIGHT_NOTES:
                table.point("arrow", seat, event["target"], tone="secret")
                table.mark("note", seat, text=NIGHT_NOTES[kind])
            case "killed", _:
                table.mark("out", event["target"])
                table.take_figure()
            case "nobody_died", _:
                table.take_figure()
            case _:
                draw_event(table, event)
    return table
