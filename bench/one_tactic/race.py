"""Many playbooks on the same seeds, of which the worst are dropped as it goes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from players.practice import PracticeEngine
from players.seating import table_with_house
from players.turn import Texts
from referee.bots.tactics import Tactic
from referee.game import Game
from referee.moves import Move, parse
from referee.position import Position

SEAT, NAME = 0, "Subject"
KEPT, LONGER = 4, 2
"""Each heat keeps one in `KEPT`, and the next has `LONGER` times as many new seeds."""


def aims_on(game: Game, seed: int, tactics: Sequence[Tactic]) -> dict[Tactic, float]:
    """What each tactic alone comes to. Those that have made the same moves share one match."""
    opening = game.opening(seed)
    table, engine = table_with_house(game, opening, {SEAT: (NAME, Texts())}), PracticeEngine()

    def play_on(position: Position, group: Sequence[Tactic]) -> Iterator[tuple[Tactic, float]]:
        if position.result:
            yield from ((tactic, game.aim.of(position.result, SEAT)) for tactic in group)
            return
        turns = table.turns(position)
        own = turns.pop(SEAT, None)
        answers = {seat: engine.decide(turn).answer for seat, turn in turns.items()}
        if own is None:
            yield from play_on(position.after(answers), group)
            return
        moves: dict[str, Move] = {}
        makers: dict[str, list[Tactic]] = defaultdict(list)
        for tactic in group:
            made = game.bot(own.view, own.ask, {tactic.key: tactic}, own.chance)
            # No bot reads a thought, so moves that differ only in theirs are the same.
            move = replace(parse(own.ask, made), think="", inner={})
            moves[key := repr(move)] = move
            makers[key].append(tactic)
        for key, move in moves.items():
            yield from play_on(position.after({**answers, SEAT: move}), makers[key])

    return dict(play_on(opening, tactics))


def race(
    game: Game, tactics: Sequence[Tactic], seeds: Iterator[int], first: int, places: int
) -> list[Tactic]:
    """The best few, best first. `first` is the number of seeds that every tactic plays."""
    totals, length = dict.fromkeys(tactics, 0.0), first
    while True:
        for _ in range(length):
            for tactic, aim in aims_on(game, next(seeds), list(totals)).items():
                totals[tactic] += aim
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        if len(ranked) // KEPT <= places:
            return ranked[:places]
        totals = {tactic: totals[tactic] for tactic in ranked[: len(ranked) // KEPT]}
        length *= LONGER
