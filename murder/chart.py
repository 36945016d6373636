"""The reveal: how long each player lasted in each round, and every point that it scored."""

from collections.abc import Sequence

from murder.rounds import DEATHS, by_round
from murder.words import round_outcome
from referee.events import Event
from referee.shapes import JsonObject, Names, Seat
from referee.stage import label
from referee.views import first, of_kind

WIDTH, NAMES_WIDTH, HEADER, ROW, GAP = 320, 76, 34, 26, 4
LONGEST_LABEL = 9
REASONS = {
    "won": "Its side won",
    "speed": "Cycles not needed",
    "right_vote": "Voted for a murderer",
    "alive": "Still alive",
    "found": "Found a murderer",
    "saves": "Murders stopped",
    "kills": "Night kills",
    "drawn": "Drawn round",
    "silent_cycles": "Passed both turns",
    "many_passes": "Over 3 passes",
}


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    played = by_round(events)
    width = (WIDTH - NAMES_WIDTH) // len(played)
    rounds = [_round(each, names, width) for each in played]
    scores = first(events, "result")["scores"]
    players = [
        {
            "name": name,
            "label": label(name, LONGEST_LABEL),
            "y": HEADER + ROW * seat,
            "points": [each["players"][seat]["points"] for each in rounds],
            "total": scores[seat],
        }
        for seat, name in enumerate(names)
    ]
    return {
        "height": HEADER + ROW * len(names),
        "width": width - GAP,
        "middle": (width - GAP) // 2,
        "rounds": rounds,
        "players": sorted(players, key=lambda player: -player["total"]),
    }


def _round(events: Sequence[Event], names: Names, width: int) -> JsonObject:
    closing = first(events, "round_over")
    phases = list(of_kind(events, "ballot", "night"))

    def player(seat: Seat) -> JsonObject:
        death = next((e for e in of_kind(events, *DEATHS) if e["target"] == seat), None)
        seen = [phase for phase in phases if not death or phase.step < death.step]
        # One share more than there are phases, so that only a survivor's bar is full.
        share = len(seen) / (len(phases) + 1) if death else 1
        return {
            "name": names[seat],
            "role": closing["roles"][seat],
            "fate": f"{death.kind} in cycle {seen[-1]['cycle']}" if death else "survived",
            "y": HEADER + ROW * seat,
            "lasted": round((width - GAP) * share),
            "awards": [(REASONS[why], f"{n:+}") for why, n in _in_table_order(closing, seat)],
            "points": closing["points"][seat],
        }

    return {
        "number": closing["round"],
        "how": closing["how"],
        "outcome": round_outcome(closing["how"]),
        "x": NAMES_WIDTH + width * (closing["round"] - 1),
        "players": [player(seat) for seat in range(len(names))],
    }


def _in_table_order(closing: Event, seat: Seat) -> list[tuple[str, int]]:
    """Return a seat's awards in a fixed order, since a database may reorder an object's keys."""
    awards = closing["awards"][seat]
    return [(why, awards[why]) for why in REASONS if why in awards]
