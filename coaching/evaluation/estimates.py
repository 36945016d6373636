"""Estimating a seat's chance after each of its choices, and finding better moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from coaching.evaluation.bots import Bot, BotRunner
from coaching.evaluation.forks import Fork
from coaching.experiment.gain import Gain
from referee.game import Game
from referee.moves import Answer, Move
from referee.position import Position
from referee.rules import Result
from referee.shapes import Names, Seat

Steps = Sequence[tuple[Position, Mapping[Seat, Answer]]]
"""Each position of a finished match with its answers. The last is the end, and has none."""

MOVES = 16_000
"""The bots' moves that one evaluation may use. The shares below divide them up."""
GRAPH_SHARE, ROUND_SHARE, CHECK_SHARE = 0.3, 0.15, 0.25
SURVIVORS = (16, 6, 2)
"""How many alternative moves, over all choices, are left after each round."""
MOST_CHOICES = 16
MOST_WORLDS = 96
LEAST_LOSS = 0.1


@dataclass(frozen=True)
class Estimate:
    step: int
    move: Move | None
    """None at the start of the match."""
    chance: float
    worlds: int
    better: Move | None = None
    """Another move, if one was clearly better."""
    better_chance: float = 0


def estimates(
    game: Game, steps: Steps, seat: Seat, names: Names, own: Bot, moves: int = MOVES
) -> list[Estimate]:
    runner = BotRunner(game)
    forks = [Fork(runner, at, seat, names, own, move) for at, move in _choices(steps, seat)]
    if not forks or forks[0].step > 1:
        forks.insert(0, Fork(runner, steps[0][0], seat, names, own, None))
    found = {}
    for fork in forks:
        aims = fork.aims(fork.played, range(_affordable(fork, GRAPH_SHARE * moves / len(forks), 8)))
        found[fork] = Estimate(fork.step, fork.played, fmean(aims), len(aims))
    finalists = _best_alternatives(forks, seat, moves)
    for fork, move in finalists.items():
        # Fresh worlds, since a finalist was partly lucky in the worlds that selected it.
        count = _affordable(fork, CHECK_SHARE * moves / len(finalists) / 2, 12)
        fresh = range(MOST_WORLDS, MOST_WORLDS + count)
        gain = Gain.between(fork.aims(fork.played, fresh), fork.aims(move, fresh))
        if gain.is_clear and gain.mean >= LEAST_LOSS:
            found[fork] = Estimate(fork.step, fork.played, gain.before, count, move, gain.after)
    return list(found.values())


def _choices(steps: Steps, seat: Seat) -> list[tuple[Position, Move]]:
    """Return the seat's moves where it had a choice. A long match drops early speeches first."""
    chosen = [
        (position, move)
        for position, answers in steps
        if isinstance(move := answers.get(seat), Move)
        and len(position.asks[seat].legal_moves()) > 1
    ]
    chosen.sort(key=lambda pair: (pair[0].asks[seat].talk, -pair[0].step))
    return sorted(chosen[:MOST_CHOICES], key=lambda pair: pair[0].step)


def _affordable(fork: Fork, moves: float, least: int) -> int:
    """Return how many worlds can be played out within that many moves."""
    return max(least, min(MOST_WORLDS, int(moves / fork.cost)))


def _best_alternatives(forks: Sequence[Fork], seat: Seat, moves: int) -> dict[Fork, Move]:
    """Return the best other moves, one for a choice. Each round tries fewer, in more worlds."""
    running = [(fork, move) for fork in forks if fork.played for move in fork.alternatives()]
    for survivors in SURVIVORS:
        share = ROUND_SHARE * moves / max(1, len(running))
        leads = [_lead(fork, move, seat, _affordable(fork, share, 1)) for fork, move in running]
        ranked = sorted(zip(leads, running, strict=True), key=lambda pair: pair[0], reverse=True)
        running = [entrant for lead, entrant in ranked if lead[0] >= 0]
        if survivors == SURVIVORS[-1]:
            best_of_each = dict(reversed(running))
            running = [(fork, move) for fork, move in running if best_of_each[fork] is move]
        del running[survivors:]
    return dict(running)


def _lead(fork: Fork, move: Move, seat: Seat, count: int) -> tuple[float, float]:
    """Return how far `move` beats the played one, by the aim and then by points.

    The lead by the aim is shrunk when the worlds are few. Points vary less, and settle a tie.
    """
    worlds = range(count)
    aim = sum(fork.aims(move, worlds)) - sum(fork.aims(fork.played, worlds))
    margins = [
        fmean(_margin(r, seat) for r in fork.results(m, worlds)) for m in (move, fork.played)
    ]
    return aim / (count + 2), margins[0] - margins[1]


def _margin(result: Result, seat: Seat) -> int:
    scores = list(result.scores or ())
    return scores.pop(seat) - max(scores) if scores else 0
