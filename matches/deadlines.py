"""How long a step waits for outside agents."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from referee.game import Game
from referee.position import Position

# A worker's timer may run a little ahead of the database's clock.
CLOCK_SLACK = timedelta(milliseconds=50)


def deadline_for(game: Game, position: Position) -> datetime:
    """Return when the step times out, by STEP_SECONDS if set, or else by the game's time."""
    actions = sorted({action for ask in position.asks.values() for action in ask.actions})
    for_actions = (game.action_seconds[each] for each in actions if each in game.action_seconds)
    seconds = settings.STEP_SECONDS or next(for_actions, game.step_seconds)
    return timezone.now() + timedelta(seconds=seconds)


def lasts_full_time(position: Position, outside_seats: int) -> bool:
    """Whether the step must run until its deadline, even once every move is in.

    Between two outside agents, the length of a night would tell each the other's role.
    """
    return outside_seats > 1 and any(ask.secret for ask in position.asks.values())
