"""A trial's pairs in seed order, and when to give up on the model. It stores nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from coaching.experiment.pairs import Pair, pair_seed, play_pair
from coaching.experiment.scores import PairScore
from players.model import ModelUnavailable
from players.turn import Engine, Texts
from referee.game import Game

VOID_PAIRS_IN_A_ROW = 5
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
    against: str | None = None
    """A house agent who plays in every pair."""

    calls: int = 0
    unmoved: int = 0
    void: int = 0
    played: list[PairScore | None] = field(default_factory=list)
    """Each pair's score so far, or None for a void pair. Pass stored ones to resume a trial."""

    @property
    def has_given_up(self) -> bool:
        return self.played[-VOID_PAIRS_IN_A_ROW:] == [None] * VOID_PAIRS_IN_A_ROW

    def play_next(self) -> Pair:
        """Play the next pair. Raises ModelUnavailable for a void pair, which uses up its seed."""
        seed = pair_seed(self.seed, len(self.played))
        try:
            pair = play_pair(self.game, self.engine, seed, self.a, self.b, self.name, self.against)
        except ModelUnavailable as error:
            self.calls += len(error.calls)
            self.void += 1
            self.played.append(None)
            raise
        self.calls += len(pair.calls)
        self.unmoved += pair.dropped
        self.played.append(pair.score)
        return pair

    def scores(self, most: int) -> Iterator[PairScore]:
        """Plays each pair only when it is asked for, until `most` have counted.

        A void pair is dropped. Raises ModelUnavailable on giving up, or at once for the first
        pair: its caller is waiting, and has most likely set the model up wrongly.
        """
        counted = 0
        while counted < most and len(self.played) < most * SEEDS_FOR_A_PAIR:
            try:
                pair = self.play_next()
            except ModelUnavailable:
                if self.has_given_up or self.played == [None]:
                    raise
            else:
                counted += not pair.dropped
                yield pair.score
