"""Searching for a stock line that helps a playbook, in bot matches against the house."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import islice
from math import sqrt
from typing import NamedTuple

from coaching.experiment.gain import Z_95, Gain
from coaching.line_search.bots import Bot, BotRunner
from coaching.line_search.changes import Change, as_played, changes_to, without_words
from coaching.line_search.deck import Deck
from coaching.line_search.stock import in_order_of_promise, stock_lines
from players.reading.saved import tactics_of
from players.turn import Texts
from referee.bots.active_tactics import restated
from referee.bots.speech import PLAIN
from referee.chance import Chance
from referee.game import Game


class Wave(NamedTuple):
    """Lines that race each other. Those left at the end are finalists, on fresh seeds."""

    lines: int | None
    """How many it takes, in order of promise. None is all the rest."""
    heats: Sequence[tuple[int, int]]
    """For each heat, the seeds that have been played by its end and the lines that go on."""


SHORT_MATCH = 20
"""In moves. Where matches are longer, a heat would cost more than confirming the favourites."""
FIRST_IF_SHORT, FIRST_IF_LONG = Wave(6, ((10, 3), (24, 2))), Wave(2, ())
LATER_WAVES = (Wave(8, ((16, 4), (40, 2))), Wave(None, ((12, 12), (32, 5), (80, 2))))
LOOKS = (20, 30, 45, 70, 100, 150, 220, 320, 480)
"""The numbers of fresh seeds after which a finalist is judged."""
BAR = 2.4
"""The standard errors by which it must lead. One that is no better does so under 5% of the time."""
SLACK = 1
"""The standard errors by which it may trail the pace that would reach the bar at the last look."""
MOST_PLAYS, PLAYS_TO_COME = 1500, 400
"""A play is one line on one seed. A search may end at any time, so its forecast stays put."""


def key_of(game: Game, texts: Texts) -> str:
    """Return a hash of all that makes an answer hold, except the bots' own code.

    That is the tactics, and what each line would do to them, but not the words.
    """
    own = tactics_of(game, texts).values()
    played = [without_words(restated(game.vocabulary, tactic)) for tactic in own]
    changes = [(each.line, each.rivals) for each in changes_to(game, texts, stock_lines(game))]
    return sha256(repr((_key_of_house(game), played, changes)).encode()).hexdigest()


@cache
def _key_of_house(game: Game) -> str:
    house = (game.key, game.rules.version, list(game.house_playbooks.values()))
    return sha256(repr(house).encode()).hexdigest()


class Winner(NamedTuple):
    line: str
    gain: Gain
    """On seeds that had no part in choosing the line, and that deal a role which it can affect."""


@dataclass(frozen=True, slots=True)
class Progress:
    done: float
    """An estimate of the share of the work that is done, from 0 to 1."""
    winner: Winner | None = None


def search(game: Game, texts: Texts, luck: Chance, first: Sequence[str] = ()) -> Iterator[Progress]:
    """Yield after each play, so that the caller can drop the search. The last is the result.

    Its winner is the first line that clearly beats the playbook, if any does. The stock lines in
    `first` are tried sooner than they would be.
    """
    changes = changes_to(game, texts, in_order_of_promise(game, first))
    race = _Race(game, Bot(tactics_of(game, texts), PLAIN), luck).run(_distinct(game, changes))
    for plays, winner in enumerate(islice(race, MOST_PLAYS)):
        if winner:
            yield Progress(1, winner)
            return
        yield Progress(plays / min(plays + PLAYS_TO_COME, MOST_PLAYS))
    yield Progress(1)


def _distinct(game: Game, changes: Iterator[Change]) -> Iterator[Change]:
    """Leave out a line that is an earlier one in other words."""
    seen = set()
    for change in changes:
        if (played := as_played(game, change.added)) not in seen:
            seen.add(played)
            yield change


def verdict(gain: Gain) -> bool | None:
    """Return whether a finalist is confirmed at one of the looks, or None if it should play on."""
    if _lead(gain) > BAR or gain.seeds == LOOKS[-1]:
        return _lead(gain) > BAR
    return None if _lead(gain) + SLACK > BAR * sqrt(gain.seeds / LOOKS[-1]) else False


def _lead(gain: Gain) -> float:
    """Return a gain in standard errors."""
    return Z_95 * gain.mean / gain.margin


class _Trial:
    """One line against the playbook as it is, on those seeds of a deck where it may matter."""

    def __init__(self, change: Change, own: Bot, deck: Deck) -> None:
        self.change, self._own, self._bot = change, own, Bot(change.tactics, own.voice)
        self._seeds = (seed for seed in deck if any(map(change.may_matter, seed.roles)))
        self._before: list[float] = []
        self._after: list[float] = []

    def play_up_to(self, seeds: int, *, is_last: bool) -> Iterator[None]:
        """`is_last` says that no other line is about to play these seeds."""
        for seed in islice(self._seeds, seeds - len(self._before)):
            self._before.append(seed.aim(self._own))
            self._after.append(seed.aim(self._bot))
            if is_last:
                seed.forget_moves()
            yield

    @property
    def gain(self) -> Gain:
        return Gain.between(self._before, self._after)


class _Race:
    def __init__(self, game: Game, own: Bot, luck: Chance) -> None:
        self._own = own
        self._first = FIRST_IF_SHORT if game.formats[0].calls <= SHORT_MATCH else FIRST_IF_LONG
        self._heats, self._fresh = (Deck(BotRunner(game), luck.branch(n)) for n in range(2))

    def run(self, changes: Iterator[Change]) -> Iterator[Winner | None]:
        """Yield None after each play, and each winner as it is confirmed."""
        for wave in (self._first, *LATER_WAVES):
            running = [_Trial(each, self._own, self._heats) for each in islice(changes, wave.lines)]
            for seeds, survivors in wave.heats:
                for trial in running:
                    yield from trial.play_up_to(seeds, is_last=trial is running[-1])
                # Among equals, a line that has changed some results may yet turn out to help.
                running.sort(key=lambda trial: (-_lead(trial.gain), -trial.gain.margin))
                is_first = seeds == wave.heats[0][0]
                gains = ((trial, trial.gain.mean) for trial in running[:survivors])
                running = [trial for trial, gain in gains if gain > 0 or (is_first and gain == 0)]
            for trial in running:
                yield from self._confirm(trial.change)

    def _confirm(self, change: Change) -> Iterator[Winner | None]:
        trial = _Trial(change, self._own, self._fresh)
        for seeds in LOOKS:
            yield from trial.play_up_to(seeds, is_last=True)
            if (is_confirmed := verdict(trial.gain)) is not None:
                yield Winner(change.line, trial.gain) if is_confirmed else None
                return
