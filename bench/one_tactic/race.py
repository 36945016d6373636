"""Many playbooks on the same seeds, of which the worst are dropped as it goes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from players.practice import PracticeEngine
from players.seating import table_with_house
from players.turn import Texts
from referee.game import Game
from referee.habits import Habit
from referee.moves import Move, parse
from referee.position import Position

SEAT, NAME = 0, "Subject"
KEPT, LONGER = 4, 2
"""Each heat keeps one in `KEPT`, and the next has `LONGER` times as many new seeds."""


def aims_on(game: Game, seed: int, habits: Sequence[Habit]) -> dict[Habit, float]:
    """What each habit alone comes to. Those that have made the same moves share one match."""
    opening = game.opening(seed)
    table, engine = table_with_house(game, opening, {SEAT: (NAME, Texts())}), PracticeEngine()

    def play_on(position: Position, group: Sequence[Habit]) -> Iterator[tuple[Habit, float]]:
        if position.result:
            yield from ((habit, game.aim.of(position.result, SEAT)) for habit in group)
            return
        turns = table.turns(position)
        own = turns.pop(SEAT, None)
        answers = {seat: engine.decide(turn).answer for seat, turn in turns.items()}
        if own is None:
            yield from play_on(position.after(answers), group)
            return
        moves: dict[str, Move] = {}
        makers: dict[str, list[Habit]] = defaultdict(list)
        for habit in group:
            made = game.bot(own.view, own.ask, {habit.key: habit}, own.chance)
            # No bot reads a thought, so moves that differ only in theirs are the same.
            move = replace(parse(own.ask, made), think="", inner={})
            moves[key := repr(move)] = move
            makers[key].append(habit)
        for key, move in moves.items():
            yield from play_on(position.after({**answers, SEAT: move}), makers[key])

    return dict(play_on(opening, habits))


def race(
    game: Game, habits: Sequence[Habit], seeds: Iterator[int], first: int, places: int
) -> list[Habit]:
    """The best few, best first. `first` is the number of seeds that every habit plays."""
    totals, length = dict.fromkeys(habits, 0.0), first
    while True:
        for _ in range(length):
            for habit, aim in aims_on(game, next(seeds), list(totals)).items():
                totals[habit] += aim
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        if len(ranked) // KEPT <= places:
            return ranked[:places]
        totals = {habit: totals[habit] for habit in ranked[: len(ranked) // KEPT]}
        length *= LONGER
