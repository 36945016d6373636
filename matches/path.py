"""The path: in each game, the house agents from the easiest to the hardest."""

from dataclasses import dataclass

from django.db.models import Q

from agents.models import Agent
from matches.models import Match, Seat
from players.difficulty import easiest_first
from referee.catalog import all_games, load_game
from referee.game import Game
from referee.rules import Outcome

RIVALS_SEAT = 1


@dataclass(frozen=True)
class Progress:
    game: Game
    beaten: frozenset[str]

    @property
    def steps(self) -> list[tuple[str, bool]]:
        return [(name, name in self.beaten) for name in easiest_first(self.game)]

    @property
    def done(self) -> int:
        return sum(is_beaten for _, is_beaten in self.steps)

    @property
    def rival(self) -> str:
        """The easiest house agent that is not beaten yet, or an empty string."""
        return next((name for name, is_beaten in self.steps if not is_beaten), "")


def progress_of(agent: Agent) -> dict[str, Progress]:
    """Return the agent's progress on each game's path, by the game's key.

    A win by the aim beats the rival of a path match, or the losers of any other match.
    """
    wins = agent.seats.filter(outcome=Outcome.WIN, moved=True)
    on_path = Q(match__kind=Match.Kind.PATH)
    rivals = on_path & Q(number=RIVALS_SEAT) | ~on_path & Q(outcome=Outcome.LOSS)
    rows = (
        Seat.objects.filter(rivals, match__in=wins.values("match"))
        .outside_lab()
        .order_by()
        .values_list("match__game_key", "name", "match__agreed")
        .distinct()
    )
    beaten = [
        (key, name)
        for key, name, agreed in rows
        if load_game(key).aim.counts_as(Outcome.WIN, agreed) == Outcome.WIN
    ]
    return {
        game.key: Progress(game, frozenset(name for key, name in beaten if key == game.key))
        for game in all_games()
    }


def table_around(game: Game, rival: str) -> list[str]:
    """Return the house agents for a path match: the rival, then those nearest in strength."""
    ranks = {name: rank for rank, name in enumerate(easiest_first(game))}
    return sorted(ranks, key=lambda name: abs(ranks[name] - ranks[rival]))[: game.seat_count() - 1]


def is_due_first_lesson(agent: Agent, game: Game) -> bool:
    """Whether the agent's next match is the game's first lesson. Challenges do not use it up."""
    own_choice = {
        "match__kind__in": (Match.Kind.PLAY, Match.Kind.PATH),
        "match__game_key": game.key,
    }
    played = agent.seats.finished().filter(**own_choice)
    return game.first_lesson is not None and not played.exists()


def is_first_lesson(match: Match) -> bool:
    lesson = match.game.first_lesson
    return match.kind == Match.Kind.PATH and lesson is not None and match.seed == str(lesson.seed)
