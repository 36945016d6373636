"""Murder's table, with the round and the running totals, as far as the given events show it."""

from collections.abc import Sequence

from murder.casting import MURDERER
from murder.state import DRAW
from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage

ARROWS = {
    "accuse": ("bad", "accuses"),
    "defend": ("good", "defends"),
    "murder": ("bad", "attacks"),
    "protect": ("good", "protects"),
}


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names, culprit=MURDERER)
    ending = ""
    for event in table.follow(events):
        match event.kind, event.seat:
            case kind, int(seat) if kind in ARROWS:
                table.aim(seat, event["target"], *ARROWS[kind])
            case "round", _:
                table.start_again()
                table.begin(f"Round {event['round']}")
                if event["rounds"] > 1:
                    table.set("detail", f"Round {event['round']} of {event['rounds']}")
                    if event["round"] == 1:
                        table.show_scores([0] * len(names))
            case "role", _:
                for seat in (event["holder"], *event.data.get("partners", ())):
                    table.show_role(seat, event["role"])
            case "discussion", _:
                table.begin(f"Discussion {event['cycle']}")
            case "finding", _:
                table.check(event["holder"], event["target"], is_culprit=event["is_murderer"])
            case "murdered", _:
                table.put_out(event["target"])
            case "round_over", _:
                ending = "A drawn round" if event["how"] == DRAW else f"{event['how'].title()} win"
                table.set("caption", ending)
                table.show_scores(event["totals"])
                for seat, role in enumerate(event["roles"]):
                    table.show_role(seat, role)
            case "result", _ if len(event["winners"]) != 1:
                table.set("caption", ending)
                table.set("detail", "The top score is shared")
            case _:
                draw_event(table, event)
    return table
