"""A seat's chance after each of its choices, and the better moves, from what it could know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from coaching.evaluation.bots import Bot, Runner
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
"""Bots' moves for one evaluation. The shares below add up to all of it."""
GRAPH, HEAT, CHECK = 0.3, 0.15, 0.25
SURVIVORS = (16, 6, 2)
"""How many alternatives, of all the choices together, are left after each heat."""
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
    """Only if it was clearly better."""
    better_chance: float = 0


def estimates(
    game: Game, steps: Steps, seat: Seat, names: Names, own: Bot, moves: int = MOVES
) -> list[Estimate]:
    runner = Runner(game)
    forks = [Fork(runner, at, seat, names, own, move) for at, move in _choices(steps, seat)]
    if not forks or forks[0].step > 1:
        forks.insert(0, Fork(runner, steps[0][0], seat, names, own, None))
    found = {}
    for fork in forks:
        aims = fork.aims(fork.played, range(_affordable(fork, GRAPH * moves / len(forks), 8)))
        found[fork] = Estimate(fork.step, fork.played, fmean(aims), len(aims))
    finalists = _race(forks, seat, moves)
    for fork, move in finalists.items():
        # Fresh worlds, since the winner of a race was partly lucky in the worlds that it won in.
        count = _affordable(fork, CHECK * moves / len(finalists) / 2, 12)
        fresh = range(MOST_WORLDS, MOST_WORLDS + count)
        gain = Gain.between(fork.aims(fork.played, fresh), fork.aims(move, fresh))
        if gain.is_clear and gain.mean >= LEAST_LOSS:
            found[fork] = Estimate(fork.step, fork.played, gain.before, count, move, gain.after)
    return list(found.values())


def _choices(steps: Steps, seat: Seat) -> list[tuple[Position, Move]]:
    """Where it chose among legal moves. A long match keeps its votes and nights, and its end."""
    chosen = [
        (position, move)
        for position, answers in steps
        if isinstance(move := answers.get(seat), Move)
        and len(position.asks[seat].legal_moves()) > 1
    ]
    chosen.sort(key=lambda pair: (pair[0].asks[seat].talk, -pair[0].step))
    return sorted(chosen[:MOST_CHOICES], key=lambda pair: pair[0].step)


def _affordable(fork: Fork, moves: float, least: int) -> int:
    return max(least, min(MOST_WORLDS, int(moves / fork.cost)))


def _race(forks: Sequence[Fork], seat: Seat, moves: int) -> dict[Fork, Move]:
    """The best alternatives, one to a choice. Each heat gives fewer of them more worlds."""
    running = [(fork, move) for fork in forks if fork.played for move in fork.alternatives()]
    for survivors in SURVIVORS:
        share = HEAT * moves / max(1, len(running))
        leads = [_lead(fork, move, seat, _affordable(fork, share, 1)) for fork, move in running]
        ranked = sorted(zip(leads, running, strict=True), key=lambda pair: pair[0], reverse=True)
        running = [entrant for lead, entrant in ranked if lead[0] >= 0]
        if survivors == SURVIVORS[-1]:
            best_of_each = dict(reversed(running))
            running = [(fork, move) for fork, move in running if best_of_each[fork] is move]
        del running[survivors:]
    return dict(running)


def _lead(fork: Fork, move: Move, seat: Seat, count: int) -> tuple[float, float]:
    """By the aim, shrunk where the worlds are few. Points, which vary less, settle a tie."""
    worlds = range(count)
    aim = sum(fork.aims(move, worlds)) - sum(fork.aims(fork.played, worlds))
    margins = [
        fmean(_margin(r, seat) for r in fork.results(m, worlds)) for m in (move, fork.played)
    ]
    return aim / (count + 2), margins[0] - margins[1]


def _margin(result: Result, seat: Seat) -> int:
    scores = list(result.scores or ())
    return scores.pop(seat) - max(scores) if scores else 0
