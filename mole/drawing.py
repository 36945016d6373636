"""Mole's table, as far as the given events show it."""

from collections.abc import Sequence

from mole.rules import CREW, MOLE
from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names, culprit=MOLE)
    for event in table.follow(events):
        match event.kind, event.seat:
            case "disable", int(seat):
                table.aim(seat, event["target"], "bad", "disables")
            case "disabled", _:
                table.put_out(event["target"])
            case "result", _:
                is_caught = event["how"] == "caught"
                table.set("caption", "The crew wins" if is_caught else "The Mole wins")
                for seat in table.seats:
                    table.show_role(seat, MOLE if seat == event["mole"] else CREW)
            case _:
                draw_event(table, event)
    return table
