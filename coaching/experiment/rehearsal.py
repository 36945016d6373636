"""Measures a game on its practice bots, to choose its `point_span` and `calls_per_pair`.

Trials go by what the game declares, so that a change to a bot changes no verdict.
"""

from dataclasses import dataclass
from functools import cache
from itertools import cycle

from coaching.experiment.scores import VERSIONS
from coaching.experiment.seating import seated, sides
from players.practice import PracticeEngine
from players.turn import Texts
from referee.game import Game

SEEDS = 24


@dataclass(frozen=True, slots=True)
class Rehearsal:
    sides: int
    point_span: int | None
    """From nothing, or the lowest score if that is less, to the highest. None without points."""
    calls_per_pair: float
    """With the cost of dropped pairs spread over those that count."""


@cache
def rehearse(game: Game) -> Rehearsal:
    playbooks = cycle((game.starter_playbook, *game.house_playbooks.values()))
    scores: list[int] = []
    calls, counted = 0, set()
    for seed in range(SEEDS):
        opening = game.opening(seed)
        texts = Texts(playbook=next(playbooks))
        for seat in sides(opening):
            table, moved = seated(game, opening, seat, "Understudy", texts), False
            for decisions, position in table.play(PracticeEngine(), opening):
                # A model never words two messages alike, so sharing ends at the agent's first move.
                moved = moved or seat in decisions
                calls += len(decisions) * (len(VERSIONS) if moved else 1)
                if position.result:
                    scores.extend(position.result.scores or ())
                if not moved and seat in position.out:
                    break
            if moved:
                counted.add(seed)
    span = max(max(scores) - min(0, *scores), 1) if scores else None
    return Rehearsal(len(sides(opening)), span, calls / len(counted))
