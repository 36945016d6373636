"""Which moves two sets of texts really make differently. A model's one-off answers do not count."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from players.practice import PRACTICE
from players.table import decide_together
from players.turn import Engine, Turn
from referee.beliefs import ABOUT_MESSAGE
from referee.moves import Answer, Move

ASKS = 3
"""The most times that a model is asked for each text's move in one position."""
OLD, NEW = SIDES = (0, 1)


class Difference(StrEnum):
    """From the largest to the smallest."""

    MOVE = "move"
    CLAIM = "claim"
    WORDS = "words"
    NONE = ""


@dataclass(frozen=True)
class Compared:
    old: Answer
    new: Answer
    difference: Difference


def compare(
    engine: Engine,
    turns: Sequence[tuple[Turn, Turn]],
    known: Mapping[tuple[int, int], Answer] | None = None,
) -> list[Compared]:
    """Ask for the old and new texts' moves in each position, and again while they differ.

    `known` holds first answers that need no call, by position and side.
    """
    answers: list[tuple[list[Answer], list[Answer]]] = [([], []) for _ in turns]
    for (place, side), answer in (known or {}).items():
        answers[place][side].append(answer)
    is_exact = engine.key == PRACTICE
    found = dict.fromkeys(range(len(turns)), Difference.MOVE)
    for asks in range(1, 2 if is_exact else ASKS + 1):
        differing = [place for place, difference in found.items() if difference]
        due = [(n, side) for n in differing for side in SIDES if len(answers[n][side]) < asks]
        asked = {number: turns[place][side] for number, (place, side) in enumerate(due)}
        for number, decision in decide_together(engine, asked):
            place, side = due[number]
            answers[place][side].append(decision.answer)
        for place in differing:
            old, new = answers[place]
            found[place] = (
                _any_difference(old[0], new[0])
                if is_exact
                else _repeated_difference(turns[place][OLD], old, new)
            )
    return [Compared(old[0], new[0], found[n]) for n, (old, new) in enumerate(answers)]


def _any_difference(old: Answer, new: Answer) -> Difference:
    """The bots leave nothing to chance, so whatever differs is the texts' doing."""
    if not (isinstance(old, Move) and isinstance(new, Move)):
        return Difference.NONE if old == new else Difference.MOVE
    if (old.action, old.arguments) != (new.action, new.arguments):
        return Difference.MOVE
    if _claims(old) != _claims(new):
        return Difference.CLAIM
    return Difference.NONE if old.say == new.say else Difference.WORDS


def _repeated_difference(turn: Turn, old: Sequence[Answer], new: Sequence[Answer]) -> Difference:
    """Find something that one text did every time, and that the other never did."""
    worths = {worth for each in (*old, *new) if (worth := _worth(turn, each)) is not None}
    if _are_apart(*([_choice(turn, each, worths) for each in side] for side in (old, new))):
        return Difference.MOVE
    if _are_apart(list(map(_claims, old)), list(map(_claims, new))):
        return Difference.CLAIM
    return Difference.NONE


def _are_apart(old: Sequence[set[Hashable]], new: Sequence[set[Hashable]]) -> bool:
    return any(
        set.intersection(*always) - set.union(*never) for always, never in ((old, new), (new, old))
    )


def _worth(turn: Turn, answer: Answer) -> int | None:
    return turn.game.worth(turn.view, answer.as_json()) if isinstance(answer, Move) else None


def _choice(turn: Turn, answer: Answer, worths: set[int]) -> set[Hashable]:
    """Return what is true of a move. Two shares of equal worth are the same move."""
    if not isinstance(answer, Move):
        return {None}
    if (worth := _worth(turn, answer)) is None:
        return {answer.action, (answer.action, str(answer.arguments))}
    # "At least 6 points" holds of 6, 7 and 8, so asking for 6 to 8 differs from 3 to 5.
    return {answer.action, *(least for least in worths if least <= worth)}


def _claims(answer: Answer) -> set[Hashable]:
    stated = answer.beliefs if isinstance(answer, Move) else {}
    return {(name, stated[name]) for name in ABOUT_MESSAGE if name in stated}
