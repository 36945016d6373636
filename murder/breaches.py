"""Moves in Murder that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence
from functools import partial

from murder.casting import DETECTIVE
from murder.hindsight import Hindsight
from murder.tactics import VOCABULARY, role_flag
from referee.events import Event
from referee.habits import Habit, Habits
from referee.review import Breach
from referee.shapes import Names, Seat
from referee.vote_breaches import table_breaches


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    return [
        breach
        for played in Hindsight.of_each_round(events, seat, names)
        for breach in table_breaches(
            played.events,
            seat,
            names,
            habits,
            role=role_flag(played.role),
            vocabulary=VOCABULARY,
            broken_by=partial(_broken_by, played),
        )
    ]


def _broken_by(played: Hindsight, move: Event, held: Habits) -> list[tuple[Habit, str]]:
    return [(held[key], deed) for key, deed in _forbidding(move, played) if key in held]


def _forbidding(move: Event, played: Hindsight) -> Iterator[tuple[str, str]]:
    """The habits that rule this move out."""
    if move.kind == "skip":
        yield "never_skip", "skipped the vote"
    if move.kind == "pass":
        yield "never_pass", "passed"
        yield "accuse", "passed instead of accusing someone"
    if move.kind == "protect" and move["target"] != played.seat:
        yield "protect_self", f"protected {played.names[move['target']]} instead of itself"
    is_first_turn = played.role == DETECTIVE and move == played.turns[0]
    if is_first_turn and not (played.finding and played.finding.step == move.step):
        yield "investigate_early", "did not investigate on its first turn"
