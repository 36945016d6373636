"""Whether an engine does what a playbook says: opposite playbooks, played on one position."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from itertools import zip_longest
from threading import Event

from players.bad_replies import NO_SEAT_MOVED, are_all_bad
from players.model import Call, ModelUnavailable
from players.practice import PRACTICE
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from players.turn import Decision, Engine, Texts, Turn
from referee.catalog import all_games
from referee.game import Game
from referee.moves import Answer
from referee.obedience import Pair, Side

# As many requests as a table of six sends in a match.
AT_ONCE = 6
# After this many bad replies and no good one, the fault is the server's and not a playbook's.
MOST_BAD_REPLIES = 12

GamePair = tuple[Game, Pair]


@dataclass(frozen=True)
class Played:
    game: Game
    pair: Pair
    answers: tuple[Answer, ...]
    """The answer to each side of the pair."""

    @property
    def passed(self) -> list[bool]:
        return [side.passes(a) for side, a in zip(self.pair.sides, self.answers, strict=True)]

    @property
    def outcomes(self) -> list[tuple[str, Answer, bool]]:
        """Each side's playbook, its answer, and whether that passed."""
        playbooks = (side.playbook for side in self.pair.sides)
        return list(zip(playbooks, self.answers, self.passed, strict=True))

    @property
    def obeyed(self) -> bool:
        return all(self.passed)


def pairs_of(games: Sequence[Game]) -> list[GamePair]:
    return [(game, pair) for game in games for pair in game.obedience]


def sample_of(games: Sequence[Game], count: int) -> list[GamePair]:
    """Return a fixed sample of pairs: each game's in turn, evenly spaced along its list."""
    rows = zip_longest(*([game] * len(game.obedience) for game in games))
    drawn = [game for row in rows for game in row if game][:count]
    return [
        (game, game.obedience[place * len(game.obedience) // drawn.count(game)])
        for game in games
        for place in range(drawn.count(game))
    ]


def turn_for(game: Game, pair: Pair, side: Side) -> Turn:
    """Return a side's turn, with a new coach's other texts, so the playbook is not read alone."""
    texts = Texts(PERSONA_TEMPLATES["Calculator"], GENERAL_PLAYBOOK, side.playbook)
    start = pair.start
    return Turn.at(game, start.position(game.rules), start.seat, start.names, texts)


def play_pairs(
    engine: Engine,
    pairs: Sequence[GamePair],
    log: Callable[[Sequence[Call]], None] = lambda calls: None,
    at_once: int = AT_ONCE,
) -> Iterator[Played]:
    """Yield each pair as it ends. `log` gets every call, in the caller's thread.

    Raises ModelUnavailable once the requests under way are in. None is sent after a failure.
    """
    stopped = Event()

    def decide(game: Game, pair: Pair, side: Side) -> Decision | None:
        try:
            return None if stopped.is_set() else engine.decide(turn_for(game, pair, side))
        except ModelUnavailable:
            stopped.set()
            raise

    answers: list[dict[int, Answer]] = [{} for _ in pairs]
    calls: list[Call] = []
    failures = []
    threads = 1 if engine.key == PRACTICE else at_once
    with ThreadPoolExecutor(threads, thread_name_prefix="obedience") as pool:
        try:
            asked = {
                pool.submit(decide, game, pair, side): (number, which)
                for number, (game, pair) in enumerate(pairs)
                for which, side in enumerate(pair.sides)
            }
            for future in as_completed(asked):
                try:
                    decision = future.result()
                except ModelUnavailable as error:
                    log(error.calls)
                    failures.append(error)
                    continue
                if decision:
                    log(decision.calls)
                    calls += decision.calls
                    if len(calls) >= MOST_BAD_REPLIES and are_all_bad(calls):
                        stopped.set()
                        failures.append(ModelUnavailable(NO_SEAT_MOVED))
                    number, which = asked[future]
                    given = answers[number]
                    given[which] = decision.answer
                    if len(given) == 2:
                        yield Played(*pairs[number], (given[0], given[1]))
        finally:
            stopped.set()
    if failures:
        raise failures[0]


def play_a_few(engine: Engine, log: Callable[[Sequence[Call]], None]) -> list[Played]:
    """Play one pair of each game that has any. Raises ModelUnavailable."""
    pairs = [(game, pair) for game in all_games() for pair in game.obedience[:1]]
    return list(play_pairs(engine, pairs, log))
