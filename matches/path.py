"""The path: which rivals an agent has beaten in each game, and which is next."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from agents.models import Agent
from matches.models import Match, Seat
from matches.path_stage import PathStage
from players.difficulty import easiest_first
from players.lessons import RIVALS_SEAT
from referee.catalog import games_with_winners, load_game
from referee.game import Game
from referee.lessons import WINS_NEEDED
from referee.rules import Outcome


@dataclass(frozen=True)
class Progress:
    agent: Agent
    game: Game
    beaten: frozenset[str]

    @property
    def steps(self) -> list[tuple[str, bool]]:
        rivals = [lesson.rival for lesson in self.game.path] or easiest_first(self.game)
        return [(name, name in self.beaten) for name in rivals]

    @property
    def done(self) -> int:
        return sum(is_beaten for _, is_beaten in self.steps)

    @property
    def rival(self) -> str:
        """The first rival that is not beaten yet, or an empty string."""
        return next((name for name, is_beaten in self.steps if not is_beaten), "")

    @cached_property
    def stage(self) -> PathStage | None:
        """The stage against that rival, in a game with lessons."""
        lesson = next((each for each in self.game.path if each.rival == self.rival), None)
        return PathStage.of(self.agent, self.game, lesson) if lesson else None


def progress_of(agent: Agent) -> dict[str, Progress]:
    """Return the agent's progress on each game's path, by the game's key."""
    beaten = {
        *agent.earlier_wins.values_list("game_key", "rival"),
        *_stages_passed(agent),
        *_beaten_without_lessons(agent),
    }
    return {
        game.key: Progress(agent, game, frozenset(name for key, name in beaten if key == game.key))
        for game in games_with_winners()
    }


def _stages_passed(agent: Agent) -> list[tuple[str, str]]:
    rows = (
        agent.seats.filter(outcome=Outcome.WIN, moved=True)
        .exclude(match__rival="")
        .values_list("match__game_key", "match__rival", "match__stage_setup", "match__agreed")
    )
    won = {(key, rival, setup) for key, rival, setup, agreed in rows if _win_counts(key, agreed)}
    wins = Counter((key, rival) for key, rival, _ in won)
    return [stage for stage, count in wins.items() if count >= WINS_NEEDED]


def _beaten_without_lessons(agent: Agent) -> list[tuple[str, str]]:
    """One win beats the rival of a path match, or the losers of any other match."""
    keys = [game.key for game in games_with_winners() if not game.path]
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
    return [(key, name) for key, name, agreed in rows if _win_counts(key, agreed)]


def _win_counts(game_key: str, agreed: bool | None) -> bool:
    return load_game(game_key).aim.counts_as(Outcome.WIN, agreed) == Outcome.WIN


def table_around(game: Game, rival: str) -> list[str]:
    """Return the house agents for a path match: the rival, then those nearest in strength."""
    ranks = {name: rank for rank, name in enumerate(easiest_first(game))}
    return sorted(ranks, key=lambda name: abs(ranks[name] - ranks[rival]))[: game.seat_count() - 1]


def is_due_first_lesson(agent: Agent, game: Game) -> bool:
    """Whether the game's Play button starts its path. Challenges do not use that up."""
    played = agent.seats.finished().filter(
        match__kind__in=(Match.Kind.PLAY, Match.Kind.PATH), match__game_key=game.key
    )
    return bool(game.path) and not played.exists()
