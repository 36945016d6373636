"""What a round's choices are worth."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from referee.shapes import Seat

COOPERATE, BETRAY, ATTACK, DELAY = INTENTS = ("cooperate", "betray", "attack", "delay")
HOSTILE = (BETRAY, ATTACK)

ROUNDS_A_PHASE = 3
PHASES = (("TRUST", 1), ("SUSPICION", 1.5), ("BETRAYAL", 2), ("COLLAPSE", 3))
ROUNDS = ROUNDS_A_PHASE * len(PHASES)

_WITH_A_DELAY = 5
_PAYOFFS = {
    ATTACK: {ATTACK: 5, BETRAY: 40, COOPERATE: 40},
    BETRAY: {ATTACK: -15, BETRAY: 10, COOPERATE: 50},
    COOPERATE: {ATTACK: -15, BETRAY: -10, COOPERATE: 25},
}


class Choice(NamedTuple):
    intent: str
    target: Seat | None
    """None only in the default move."""


def phase_of(number: int) -> tuple[str, float]:
    return PHASES[(number - 1) // ROUNDS_A_PHASE]


@cache
def payoff(own: str, other: str, number: int) -> int:
    """Return what the intent `own` gets from one encounter in a round, cut toward zero."""
    _, multiplier = phase_of(number)
    return int(multiplier * (_WITH_A_DELAY if DELAY in (own, other) else _PAYOFFS[own][other]))


def encounters(choices: Mapping[Seat, Choice]) -> list[tuple[Seat, Seat]]:
    """Return each pair that meets, once, with the lower seat first."""
    aimed = ((seat, target) for seat, (_, target) in choices.items() if target is not None)
    return sorted({(min(pair), max(pair)) for pair in aimed})


def scores_after(
    before: Sequence[int], choices: Mapping[Seat, Choice], number: int
) -> tuple[int, ...]:
    totals = list(before)
    for one, other in encounters(choices):
        totals[one] += payoff(choices[one].intent, choices[other].intent, number)
        totals[other] += payoff(choices[other].intent, choices[one].intent, number)
    return tuple(max(0, total) for total in totals)


def on_top(scores: Sequence[int], seats: Iterable[Seat]) -> list[Seat]:
    among = {seat: scores[seat] for seat in seats}
    best = max(among.values(), default=0)
    return [seat for seat, score in among.items() if score == best]
