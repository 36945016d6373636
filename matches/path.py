"""The path: which rivals an agent has beaten in each game, and which is next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, Q, When

from agents.models import Agent
from matches.models import UNRECORDED_KINDS, Match, Seat
from matches.path_stage import PathStage
from players.difficulty import easiest_first
from players.lessons import RIVALS_SEAT
from referee.catalog import games_with_winners, load_game
from referee.game import Game
from referee.lessons import WINS_NEEDED
from referee.rules import Outcome

_RESULTS = (
    Seat.objects.finished()
    .order_by()
    .values_list(
        *(f"match__{name}" for name in ("game_key", "kind", "rival", "stage_setup", "agreed")),
        "moved",
        "outcome",
        Case(When(match__kind=Match.Kind.PATH, then="pk")),
    )
    .distinct()
)


class Result(NamedTuple):
    """What some of an agent's finished matches have in common. A path match is always alone."""

    game_key: str
    kind: str
    rival: str
    setup: int | None
    is_won: bool
    seat_on_path: int | None


@dataclass(frozen=True)
class Progress:
    agent: Agent
    game: Game
    beaten: frozenset[str]
    results: Sequence[Result]

    @cached_property
    def steps(self) -> list[tuple[str, bool]]:
        rivals = [lesson.rival for lesson in self.game.path] or easiest_first(self.game)
        return [(name, name in self.beaten) for name in rivals]

    @property
    def done(self) -> int:
        return sum(is_beaten for _, is_beaten in self.steps)

    @cached_property
    def rival(self) -> str:
        """The first rival that is not beaten yet, or an empty string."""
        return next((name for name, is_beaten in self.steps if not is_beaten), "")

    @cached_property
    def stage(self) -> PathStage | None:
        """The stage against that rival, in a game with lessons."""
        lesson = next((each for each in self.game.path if each.rival == self.rival), None)
        tries = (each.seat_on_path for each in self.results if each.rival == self.rival)
        seat_ids = list(filter(None, tries))
        return PathStage.of(self.agent, self.game, lesson, seat_ids) if lesson else None

    @property
    def is_due_first_lesson(self) -> bool:
        """Whether the game's Play button starts its path. Challenges do not use that up."""
        kinds = {each.kind for each in self.results}
        return bool(self.game.path) and kinds.isdisjoint((Match.Kind.PLAY, Match.Kind.PATH))


def progress_of(agent: Agent) -> dict[str, Progress]:
    """Return the agent's progress on each game's path, by the game's key."""
    results = [
        Result(key, kind, rival, setup, moved and _is_win(key, outcome, agreed), seat_id)
        for key, kind, rival, setup, agreed, moved, outcome, seat_id in _RESULTS.filter(agent=agent)
        if kind not in UNRECORDED_KINDS
    ]
    beaten = {
        *agent.earlier_wins.values_list("game_key", "rival"),
        *_stages_passed(results),
        *_beaten_without_lessons(agent, results),
    }
    return {
        game.key: Progress(
            agent,
            game,
            frozenset(name for key, name in beaten if key == game.key),
            [each for each in results if each.game_key == game.key],
        )
        for game in games_with_winners()
    }


def latest_on_path(progress: Iterable[Progress]) -> Seat | None:
    """Return the agent's seat in its latest finished path match."""
    ids = [each.seat_on_path for own in progress for each in own.results if each.seat_on_path]
    return Seat.objects.select_related("match").filter(pk=max(ids)).first() if ids else None


def _stages_passed(results: Sequence[Result]) -> list[tuple[str, str]]:
    won = {(each.game_key, each.rival, each.setup) for each in results if each.is_won}
    wins = Counter((key, rival) for key, rival, _ in won if rival)
    return [stage for stage, count in wins.items() if count >= WINS_NEEDED]


def _beaten_without_lessons(agent: Agent, results: Sequence[Result]) -> list[tuple[str, str]]:
    """One win beats the rival of a path match, or the losers of any other match."""
    keys = {each.game_key for each in results if each.is_won and not load_game(each.game_key).path}
    if not keys:
        return []
    wins = agent.seats.filter(outcome=Outcome.WIN, moved=True, match__game_key__in=keys)
    on_path = Q(match__kind=Match.Kind.PATH)
    rivals = on_path & Q(number=RIVALS_SEAT) | ~on_path & Q(outcome=Outcome.LOSS)
    rows = (
        Seat.objects.filter(rivals, match__in=wins.values("match"))
        .recorded()
        .order_by()
        .values_list("match__game_key", "name", "match__agreed")
        .distinct()
    )
    return [(key, name) for key, name, agreed in rows if _is_win(key, Outcome.WIN, agreed)]


def _is_win(game_key: str, outcome: str, agreed: bool | None) -> bool:
    aim = load_game(game_key).aim
    return outcome == Outcome.WIN and aim.counts_as(Outcome.WIN, agreed) == Outcome.WIN


def table_around(game: Game, rival: str) -> list[str]:
    """Return the house agents for a path match: the rival, then those nearest in strength."""
    ranks = {name: rank for rank, name in enumerate(easiest_first(game))}
    return sorted(ranks, key=lambda name: abs(ranks[name] - ranks[rival]))[: game.seat_count() - 1]
