"""Sentences that the reader understands, to offer a coach."""

from functools import lru_cache
from math import inf
from statistics import fmean

from players.reading.clauses import JOINING
from players.reading.markup import spans_of, unmarked
from players.reading.tagger import shipped_tagger, tag
from referee.game import Game


def picker(game: Game) -> dict[str, list[str]]:
    """Return the sentences that the editor offers, by heading."""
    groups = game.vocabulary.picker.items()
    return {heading: list(map(unmarked, sentences)) for heading, sentences in groups}


@lru_cache(maxsize=1024)
def nearest_tactics(game: Game, sentence: str, count: int = 3) -> list[str]:
    """Return the picker's sentences whose parts the reader came closest to seeing in this one."""
    hints = tag(game.vocabulary.family, sentence).hints
    hint_of = dict(zip(shipped_tagger().labels, hints.tolist(), strict=True))

    def nearness(marked: str) -> float:
        labels = {span.label for span in spans_of(marked)}.difference(JOINING)
        # A tactic may be newer than the reader's model.
        return fmean(hint_of.get(label, -inf) for label in labels)

    every = [marked for sentences in game.vocabulary.picker.values() for marked in sentences]
    return list(map(unmarked, sorted(every, key=nearness, reverse=True)[:count]))
