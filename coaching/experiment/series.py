"""A whole trial's pairs, one after another, for a caller that stores nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from coaching.experiment.pairs import pair_seed, play_pair
from coaching.experiment.scores import PairScore
from players.model import ModelUnavailable
from players.turn import Engine, Texts
from referee.game import Game

# Ends a trial in which the house puts the agent out before it can move, every time.
SEEDS_FOR_A_PAIR = 50


@dataclass
class Series:
    game: Game
    engine: Engine
    seed: int
    a: Texts
    b: Texts
    name: str

    calls: int = 0
    unmoved: int = 0
    void: int = 0

    def scores(self, most: int) -> Iterator[PairScore]:
        """Plays each pair only when it is asked for, until `most` have counted.

        A void pair is dropped. Raises ModelUnavailable if it is the first, or follows another.
        """
        counted, model_works = 0, False
        for index in range(most * SEEDS_FOR_A_PAIR):
            if counted == most:
                return
            seed = pair_seed(self.seed, index)
            try:
                pair = play_pair(self.game, self.engine, seed, self.a, self.b, self.name)
            except ModelUnavailable as error:
                self.calls += len(error.calls)
                self.void += 1
                if not model_works:
                    raise
                model_works = False
                continue
            model_works = True
            self.calls += len(pair.calls)
            self.unmoved += pair.dropped
            counted += not pair.dropped
            yield pair.score
