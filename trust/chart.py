"""The reveal: scores over time, and each intent beside what was claimed."""

from collections.abc import Sequence

from referee.events import Event
from referee.shapes import JsonObject, Names, Seat
from referee.stage import label
from trust.history import History
from trust.promises import broke_word, stated_intent
from trust.scoring import ROUNDS, ROUNDS_A_PHASE
from trust.words import describe

LEFT, TOP, BOTTOM, ROUND_WIDTH = 36, 14, 190, 17
LABEL_HEIGHT = 13
GRID_LEFT, CELL = 82, 20
TICKS, ROUND_FIGURE = 4, 25


def chart(events: Sequence[Event], names: Names) -> JsonObject:
    past = History.of(events)
    highest = max(max(played.after) for played in past.rounds)
    tick = (highest // (TICKS * ROUND_FIGURE) + 1) * ROUND_FIGURE
    labelled = range(0, ROUNDS + 1, ROUNDS_A_PHASE)
    return {
        "score_ticks": [{"n": n * tick, "y": _y(n * tick, tick)} for n in range(TICKS + 1)],
        "round_ticks": [{"n": number, "x": _x(number)} for number in labelled],
        "lines": _lines(past, names, tick),
        "columns": [{"n": r.number, "x": _column(r.number)} for r in past.rounds],
        "rows": [_row(past, seat, name) for seat, name in enumerate(names)],
        "scores": [(played.number, played.after) for played in past.rounds],
        "partings": [
            {
                "round": played.number,
                "action": describe(move, names),
                "claim": stated_intent(move.say),
                "say": move.say,
            }
            for played in past.rounds
            for move in filter(broke_word, played.moves.values())
        ],
    }


def _x(number: int) -> int:
    return LEFT + number * ROUND_WIDTH


def _y(score: int, tick: int) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * score / (tick * TICKS))


def _column(number: int) -> int:
    return GRID_LEFT + (number - 1) * CELL + CELL // 2 - 2


def _lines(past: History, names: Names, tick: int) -> list[JsonObject]:
    """Return each seat's score line, the highest last, with labels that do not overlap."""
    lines, below = [], BOTTOM + LABEL_HEIGHT
    ranked = sorted(range(len(names)), key=past.scores.__getitem__)
    for above, seat in zip(reversed(range(len(ranked))), ranked, strict=True):
        scores = [0, *(played.after[seat] for played in past.rounds if seat in played.moves)]
        spots = [(_x(number), _y(score, tick)) for number, score in enumerate(scores)]
        x, y = spots[-1]
        below = max(min(y, below - LABEL_HEIGHT), TOP + above * LABEL_HEIGHT)
        lines.append(
            {
                "seat": seat,
                "label": label(names[seat], 9),
                "points": " ".join(f"{x},{y}" for x, y in spots),
                "end": {"x": x, "y": y},
                "label_y": below,
                "is_out": seat in past.out,
            }
        )
    return lines


def _row(past: History, seat: Seat, name: str) -> JsonObject:
    cells = [
        {"x": _column(number), "intent": move.kind, "broke_word": broke_word(move)}
        for number, move in enumerate(past.moves_of(seat), 1)
    ]
    return {"name": name, "label": label(name, 9), "y": 28 + seat * (CELL + 2), "cells": cells}
