"""Night choices, made at once and in secret."""

from collections.abc import Iterable, Mapping

from referee.asks import Ask, Target
from referee.chance import Chance
from referee.moves import Move
from referee.shapes import Seat


def night_ask(action: str, targets: Iterable[Seat]) -> Ask:
    return Ask({action: Target(tuple(targets))}, secret=True)


def targets_of(moves: Mapping[Seat, Move | None], action: str) -> dict[Seat, Seat]:
    """Return the target of each seat that chose this action."""
    return {seat: move["target"] for seat, move in moves.items() if move and move.action == action}


def victim_of(
    moves: Mapping[Seat, Move | None], action: str, chance: Chance, *place: str | int
) -> Seat | None:
    """Return the killers' target. Where they differ, the seed picks one."""
    named = sorted(set(targets_of(moves, action).values()))
    return chance.pick(named, action, *place) if named else None
