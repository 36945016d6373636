"""Trust's table, as far as the given events show it."""

from collections.abc import Sequence

from referee.events import Event
from referee.hidden_roles.drawing import draw_event
from referee.round_table import RoundTable
from referee.shapes import Names
from referee.stage import Stage

TONES = {"cooperate": "good", "betray": "secret", "attack": "bad", "delay": "plain"}


def stage(events: Sequence[Event], names: Names) -> Stage:
    table = RoundTable(names)
    upcoming = None
    for event in table.follow(events):
        # A round stays on the table until the next one's moves are in. Sweeping it when the
        # next is announced would leave a live page with nothing to show.
        if upcoming and event.seat is not None:
            caption, detail = upcoming
            table.begin(caption)
            table.set("detail", detail)
            upcoming = None
        match event.kind, event.seat:
            case "lobby", _:
                table.begin("Lobby")
                table.show_scores([0] * len(names))
            case "round", _ if event["round"] == 1:
                table.begin("Round 1")
                table.set("detail", f"Stakes ×{event['multiplier']}")
            case "round", _:
                upcoming = f"Round {event['round']}", f"Stakes ×{event['multiplier']}"
            case "ballot", _:
                upcoming = "Vote", ""
            case kind, int(seat) if kind in TONES and "target" in event.data:
                table.aim(seat, event["target"], TONES[kind], f"{kind}s")
            case kind, int(seat) if kind in TONES:
                table.note(seat, f"{kind}s")
            case "scored", _:
                table.show_scores(event["scores"])
                for seat in event["played"]:
                    table.set("gain", f"{event['changes'][seat]:+}", seat)
            case "out", _:
                table.put_out(event["target"])
            case _:
                draw_event(table, event)
    return table
