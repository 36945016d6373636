"""How each seat's suspicions moved from turn to turn, from the events that a reader may see."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from mafia.rules import MAFIA
from referee.beliefs import BELIEF
from referee.events import INWARD, Event
from referee.inner import SUSPICIONS
from referee.shapes import JsonObject, Names, Seat
from referee.stage import label
from referee.views import first, of_kind

LEFT, WIDTH, TOP = 92, 224, 18
ROW, TALLEST = 30, 24


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    """Return a panel for each seat, with a row for each other seat and a bar for each turn."""
    roles = first(events, "result")["roles"]
    # A turn is announced in the step before it is played.
    turns = {turn.step + 1: turn for turn in of_kind(events, "turn")}
    pitch = WIDTH / max(len(turns), 1)
    left = {step: round(LEFT + index * pitch, 1) for index, step in enumerate(turns)}
    # Older matches hold suspicions among a seat's thoughts.
    beliefs = {
        (event.seat, event.step): degrees
        for event in of_kind(events, *INWARD)
        if event.step in turns and (degrees := event.data.get(BELIEF, event.data.get(SUSPICIONS)))
    }

    def row(seat: Seat, suspect: Seat, place: int) -> JsonObject:
        stated = ((step, beliefs.get((seat, step), {}).get(str(suspect))) for step in turns)
        degrees = {step: degree for step, degree in stated if degree is not None}
        floor = TOP + ROW * place
        return {
            "name": names[suspect],
            "label": label(names[suspect]),
            "role": roles[suspect],
            "is_mafia": roles[suspect] == MAFIA,
            "floor": floor,
            "bars": "".join(_bar(left[step], floor, pitch, d) for step, d in degrees.items()),
            "days": _in_words(degrees, turns),
        }

    def panel(seat: Seat) -> JsonObject:
        others = (other for other in range(len(names)) if other != seat)
        rows = [row(seat, suspect, place) for place, suspect in enumerate(others, 1)]
        return {"name": names[seat], "role": roles[seat], "rows": rows}

    heard = {seat for seat, _ in beliefs}
    return {
        "panels": [panel(seat) for seat in range(len(names)) if seat in heard],
        "missing": [name for seat, name in enumerate(names) if seat not in heard],
        "dawns": [
            {"x": round(left[step]), "day": turn["cycle"]}
            for step, turn in turns.items()
            if turn["turn"] == 1
        ],
    }


def _bar(left: float, floor: int, pitch: float, degree: float) -> str:
    # A sliver for 0 tells a stated "not at all" from nothing stated.
    height = max(degree * TALLEST, 1)
    return f"M{left + pitch * 0.15:.1f} {floor}v-{height:.1f}h{pitch * 0.7:.1f}V{floor}z"


def _in_words(degrees: Mapping[int, float], turns: Mapping[int, Event]) -> list[str]:
    return [
        f"Day {day}: " + ", ".join(f"turn {turns[s]['turn']} {degrees[s]:.0%}" for s in steps)
        for day, steps in groupby(degrees, key=lambda step: turns[step]["cycle"])
    ]
