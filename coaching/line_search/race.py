"""Searching for the stock line that does most for a playbook, in bot matches against the house."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from statistics import fmean
from typing import NamedTuple

from coaching.experiment.gain import NAME, Gain
from coaching.experiment.seating import sides
from coaching.line_search.bots import Bot, BotRunner, house_bots
from coaching.line_search.lines import edit_for, stock_lines
from players.house import seat_house_agents
from players.reading.saved import tactics_of
from players.turn import Texts
from referee.bots.active_tactics import restated
from referee.chance import Chance
from referee.game import Game
from referee.moves import Move
from referee.position import Position
from referee.shapes import Names, Seat

ROUNDS = ((16, 20), (40, 10), (96, 5), (200, 3))
"""For each round, the seeds that are played and the lines that go on."""
LOOKS = (60, 180, 480)
"""The numbers of fresh seeds after which the finalists are judged."""
# Pocock's boundary for three looks, against the 1.96 of a single one.
POCOCK_FACTOR = 2.29 / 1.96
FINALISTS = 3
OWN = -1
"""Stands for the unedited playbook, in place of a line's number."""


def key_of(game: Game, texts: Texts) -> str:
    """Return a hash of all that a search depends on, except the bots' own code."""
    texts_read = (texts.general, texts.playbook, list(tactics_of(game, texts).values()))
    rivals = (stock_lines(game), list(game.house_playbooks.values()))
    text = repr((game.key, game.rules.version, texts_read, rivals))
    return sha256(text.encode()).hexdigest()


class Winner(NamedTuple):
    line: str
    gain: Gain
    """Measured on seeds that had no part in choosing the line."""


@dataclass(frozen=True, slots=True)
class Progress:
    done: float
    """An estimate of the share of the work that is done, from 0 to 1."""
    winner: Winner | None = None
    """The best line that is confirmed so far."""


def search(game: Game, texts: Texts, luck: Chance, first: Sequence[str] = ()) -> Iterator[Progress]:
    """Yield often, so that the caller can drop the search. The last progress is the result.

    It has no winner unless a line clearly beats the playbook as it is. The stock lines in `first`
    go before their equals.
    """
    texts = replace(texts, persona="")
    # The first round is short, and can drop the one good line by chance.
    winner = yield from _Search(game, texts, luck, first).winner()
    winner = winner or (yield from _Search(game, texts, luck.branch("again"), first).winner())
    yield Progress(1, winner)


def best_line(game: Game, texts: Texts, luck: Chance) -> Winner | None:
    *_, last = search(game, texts, luck)
    return last.winner


class _Search:
    def __init__(self, game: Game, texts: Texts, luck: Chance, first: Sequence[str]) -> None:
        self._first, self._played = first, 0
        self._game, self._texts, self._luck, self._runner = game, texts, luck, BotRunner(game)
        self._aims: dict[tuple[str, int], list[float]] = defaultdict(list)

    @cached_property
    def _bots(self) -> dict[int, Bot]:
        """A bot for each distinct way of playing that an edit leads to, by the line's number."""
        edits = (edit_for(self._game, self._texts, line) for line in stock_lines(self._game))
        every = {OWN: self._texts} | {n: edit.texts for n, edit in enumerate(edits) if edit}
        different: dict[frozenset[tuple[str, int]], tuple[int, Bot]] = {}
        for number, texts in every.items():
            bot = Bot.of(self._game, texts)
            tactics = (restated(self._game.vocabulary, tactic) for tactic in bot.tactics.values())
            different.setdefault(frozenset((t.identity, t.number) for t in tactics), (number, bot))
        return dict(different.values())

    def winner(self) -> Generator[Progress, None, Winner | None]:
        running = [line for line in self._bots if line != OWN]
        running.sort(key=lambda line: stock_lines(self._game)[line] not in self._first)
        for seeds, survivors in ROUNDS:
            gains = yield from self._gains("heat", running, seeds)
            is_first, is_last = seeds == ROUNDS[0][0], seeds == ROUNDS[-1][0]
            running = [n for n in gains if gains[n].mean > 0 or (is_first and gains[n].mean == 0)]
            # Among equals, a line that has changed some results may yet turn out to help.
            running.sort(key=lambda line: (-gains[line].mean, -gains[line].margin))
            del running[survivors:]
            finalists = [line for line in running if is_last or gains[line].is_clear][:FINALISTS]
            if confirmed := (yield from self._confirmed(finalists)):
                return confirmed
            running = [line for line in running if line not in finalists]
        return None

    def _confirmed(self, finalists: Sequence[int]) -> Generator[Progress, None, Winner | None]:
        for seeds in LOOKS:
            gains = yield from self._gains("fresh", finalists, seeds)
            finalists = sorted(gains, key=lambda line: -gains[line].mean)
            if clear := [n for n in finalists if gains[n].mean > POCOCK_FACTOR * gains[n].margin]:
                return Winner(stock_lines(self._game)[clear[0]], gains[clear[0]])
            finalists = [line for line in finalists if gains[line].mean > 0]
        return None

    def _gains(
        self, stage: str, lines: Sequence[int], seeds: int
    ) -> Generator[Progress, None, dict[int, Gain]]:
        if not lines:
            return {}
        aims = {line: self._aims[stage, line] for line in (OWN, *lines)}
        for index in range(min(map(len, aims.values())), seeds):
            opening = self._game.opening(self._luck.draw(stage, index))
            trees = [_MatchTree.of(self._runner, opening, seat) for seat in sides(opening)]
            for line, own in aims.items():
                if len(own) == index:
                    own.append(fmean(tree.aim(self._bots[line]) for tree in trees))
                    self._played += 1
                    yield Progress(self._played / (self._played + 1000))
        return {line: Gain.between(aims[OWN][:seeds], aims[line][:seeds]) for line in lines}


@dataclass
class _MatchTree:
    """One seed's matches. Playbooks that have moved alike so far share the house's replies."""

    runner: BotRunner
    seat: Seat
    names: Names
    house: dict[Seat, Bot]
    position: Position
    branches: dict[str, "_MatchTree"] = field(default_factory=dict)

    @classmethod
    def of(cls, runner: BotRunner, opening: Position, seat: Seat) -> "_MatchTree":
        names = seat_house_agents(runner.game, opening, {seat: NAME})
        house = {n: house_bots(runner.game)[name] for n, name in enumerate(names) if n != seat}
        return cls(runner, seat, names, house, opening)

    @cached_property
    def _replies(self) -> dict[Seat, Move]:
        return self.runner.answers(self.house, self.position, self.names)

    def aim(self, bot: Bot) -> float:
        node = self
        while not (result := node.position.result):
            own = self.runner.answers({self.seat: bot}, node.position, self.names)
            if (key := repr(own)) not in node.branches:
                after = node.position.after(node._replies | own)
                node.branches[key] = replace(node, position=after, branches={})
            node = node.branches[key]
        return self.runner.game.aim.of(result, self.seat)
