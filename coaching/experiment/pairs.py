"""One pair: both versions play one seed, in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from coaching.experiment.scores import VERSIONS, PairScore, Version
from coaching.experiment.seating import seated, sides
from players.bad_replies import check_some_seat_moved
from players.model import Call, ModelUnavailable
from players.prompt import build_prompt
from players.table import Table, decide_together
from players.turn import Engine, Texts, Turn
from referee.aim import CREDIT
from referee.chance import Chance
from referee.game import Game
from referee.moves import Answer
from referee.position import Position
from referee.shapes import Names, Seat, Setup


@dataclass(frozen=True)
class Run:
    """One version's match. It is left unfinished if the agent went out before it had moved."""

    version: Version
    seat: Seat
    table: Table
    position: Position
    steps: tuple[Mapping[Seat, Answer], ...] = ()

    @property
    def names(self) -> Names:
        return self.table.names

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def moved(self) -> bool:
        """Whether the agent was asked for a move. A default move counts as its own."""
        return any(self.seat in answers for answers in self.steps)

    @property
    def is_over(self) -> bool:
        return not self.position.asks or (self.seat in self.position.out and not self.moved)

    def after(self, answers: Mapping[Seat, Answer]) -> "Run":
        return replace(self, position=self.position.after(answers), steps=(*self.steps, answers))


@dataclass(frozen=True)
class Pair:
    seed: int
    runs: tuple[Run, ...]
    """Version A's run and then B's, for each side in turn."""
    calls: tuple[Call, ...]
    """The requests that were made. A shared reply is here once."""
    score: PairScore

    @property
    def dropped(self) -> bool:
        return self.score.dropped


def pair_seed(trial_seed: int, index: int) -> int:
    return Chance(trial_seed).draw("pair", index)


def play_pair(
    game: Game, engine: Engine, seed: int, a: Texts, b: Texts, name: str, against: str | None = None
) -> Pair:
    """Play both versions on one seed.

    Raises ModelUnavailable for a void pair, with every call that the pair made.
    """
    opening = game.opening(seed)
    runs = [
        Run(version, seat, seated(game, opening, seat, name, texts, against), opening)
        for seat in sides(opening)
        for version, texts in zip(VERSIONS, (a, b), strict=True)
    ]
    runs, calls = play_runs(engine, runs)
    return Pair(seed, tuple(runs), tuple(calls), _score(game, runs))


def play_runs(engine: Engine, runs: list[Run]) -> tuple[list[Run], list[Call]]:
    """Play runs of one seed to their ends. Raises ModelUnavailable, with every call made."""
    calls: list[Call] = []
    try:
        while not all(run.is_over for run in runs):
            runs = _step_together(engine, runs, calls)
        check_some_seat_moved(calls)
    except ModelUnavailable as error:
        error.calls = (*calls, *error.calls)
        raise
    return runs, calls


def _step_together(engine: Engine, runs: Sequence[Run], calls: list[Call]) -> list[Run]:
    """Play one step of every run, sending each distinct prompt once and all at the same time.

    No reply is kept for a later step: within a run, every reply must be a fresh draw.
    """
    numbers: dict[str, int] = {}
    turns: dict[int, Turn] = {}

    def queue(turn: Turn) -> int:
        number = numbers.setdefault(build_prompt(turn).digest, len(numbers))
        turns.setdefault(number, turn)
        return number

    due = [{} if run.is_over else run.table.turns(run.position) for run in runs]
    asked = [{seat: queue(turn) for seat, turn in own.items()} for own in due]
    answers = {}
    for number, decision in decide_together(engine, turns):
        answers[number] = decision.answer
        calls.extend(decision.calls)
    return [
        run.after({seat: answers[number] for seat, number in own.items()}) if own else run
        for run, own in zip(runs, asked, strict=True)
    ]


def _score(game: Game, runs: Sequence[Run]) -> PairScore:
    # A side's two runs are one match until the agent is first asked, so both count or neither.
    wins: dict[Version, list[float]] = {"a": [], "b": []}
    aim: dict[Version, list[float]] = {"a": [], "b": []}
    points: dict[Version, list[float]] = {"a": [], "b": []}
    for run in runs:
        if run.moved and (result := run.position.result):
            aim[run.version].append(game.aim.of(result, run.seat))
            if game.has_winner:
                wins[run.version].append(CREDIT[result.outcome(run.seat)])
            if result.scores and game.point_span:
                points[run.version].append(result.scores[run.seat])
    return PairScore(_means(wins), _means(points), game.point_span, _means(aim))


def _means(values: Mapping[Version, Sequence[float]]) -> tuple[float, float] | None:
    return (fmean(values["a"]), fmean(values["b"])) if values["a"] else None
