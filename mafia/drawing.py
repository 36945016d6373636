"""Mafia's table, as far as the given events show it."""

from collections.abc import Sequence

from mafia.rules import DRAW, MAFIA
from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage

NIGHT_MOVES = {"kill": ("bad", "attacks"), "protect": ("good", "protects")}


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names, culprit=MAFIA)
    for event in table.follow(events):
        match event.kind, event.seat:
            case "partners", _:
                for partner in event["mafia"]:
                    table.show_role(partner, MAFIA)
            case "turn", _:
                table.set("caption", f"Day {event['cycle']}, turn {event['turn']}")
            case kind, int(seat) if kind in NIGHT_MOVES:
                table.aim(seat, event["target"], *NIGHT_MOVES[kind])
            case "investigate", int(seat):
                table.check(seat, event["target"], is_culprit=event["is_mafia"])
            case "killed", _:
                table.put_out(event["target"])
            case "result", _:
                side = event["side"]
                table.set("caption", "A draw" if side == DRAW else f"The {side} wins")
                for seat, role in enumerate(event["roles"]):
                    table.show_role(seat, role)
            case _:
                draw_event(table, event)
    return table
