"""Moves in Murder that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from murder.casting import DETECTIVE
from murder.hindsight import Hindsight
from referee.events import Event
from referee.habits import Habits
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    return [
        Breach(habits[key], move.step, f"{played.name} {deed}.")
        for played in Hindsight.of_each_round(events, seat, names)
        for move in chosen_moves(played.events, seat)
        for key, deed in _forbidding(move, played)
        if key in habits
    ]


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
