"""A quick estimate, on the practice bots, of what a draft gains over the saved texts."""

import time
from collections.abc import Callable

from coaching.experiment.gain import Gain, aims
from players.reader import read_playbook
from players.reading.saved import tactics_of
from players.turn import Texts
from referee.game import Game

SEEDS_A_BATCH = 20
MOST_SEEDS = 400
SECONDS = 8


def estimate(
    game: Game, saved: Texts, draft: Texts, between_batches: Callable[[], None] = lambda: None
) -> Gain | None:
    """Return the draft's gain, or None if the bots find the same tactics in both.

    It stops after `SECONDS`, so a busy machine gives a wider margin.
    """
    if _tactics(game, saved) == _tactics(game, draft):
        return None
    before: list[float] = []
    after: list[float] = []
    deadline = time.monotonic() + SECONDS
    for first in range(0, MOST_SEEDS, SEEDS_A_BATCH):
        seeds = range(first, first + SEEDS_A_BATCH)
        before += aims(game, saved, seeds)
        after += aims(game, draft, seeds)
        if time.monotonic() > deadline:
            break
        between_batches()
    return Gain.between(before, after)


def unread_lines(game: Game, texts: Texts, besides: Texts) -> list[str]:
    """Return the sentences of `texts` that give the bots no tactic, unless `besides` has them."""
    found = []
    for own, other in ((texts.playbook, besides.playbook), (texts.general, besides.general)):
        shared = {sentence.text for sentence in read_playbook(game, other).sentences}
        found += [
            sentence.text
            for sentence in read_playbook(game, own).sentences
            if not (sentence.tactics or sentence.is_heading or sentence.text in shared)
        ]
    return list(dict.fromkeys(found))


def _tactics(game: Game, texts: Texts) -> list[tuple[str, int]]:
    return [(identity, tactic.number) for identity, tactic in tactics_of(game, texts).items()]
