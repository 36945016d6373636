"""How long a step waits for outside agents and people."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from matches.models import Seat
from referee.game import Game
from referee.position import Position

# A worker's timer may run a little ahead of the database's clock.
CLOCK_SLACK = timedelta(milliseconds=50)
# A night among friends runs on after their last tap, which hides whether a model had a move.
AFTER_THE_LAST_TAP = timedelta(seconds=10)


def deadline_for(game: Game, position: Position, seats: Sequence[Seat] = ()) -> datetime:
    """Return when the step times out. For agents, STEP_SECONDS overrides the game's time."""
    if any(seat.is_person for seat in seats):
        return timezone.now() + _time_for_people(game, seats)
    actions = sorted({action for ask in position.asks.values() for action in ask.actions})
    for_actions = (game.action_seconds[each] for each in actions if each in game.action_seconds)
    seconds = settings.STEP_SECONDS or next(for_actions, game.step_seconds)
    return timezone.now() + timedelta(seconds=seconds)


def lasts_full_time(position: Position, seats: Sequence[Seat]) -> bool:
    """Whether the step must run until its deadline, even once every move is in.

    Between two outside players, the length of a night would tell each the other's role.
    """
    return _players(position, seats) > 1 and any(ask.secret for ask in position.asks.values())


def _time_for_people(game: Game, seats: Sequence[Seat]) -> timedelta:
    is_alone = sum(seat.is_person and not seat.has_left for seat in seats) == 1
    return timedelta(minutes=game.minutes_alone if is_alone else game.minutes_with_friends)


def _players(position: Position, seats: Sequence[Seat]) -> int:
    """Count the outside seats, without people who can no longer use what they learn."""
    gone = (s for s in seats if s.is_person and (s.has_left or s.number in position.out))
    return sum(seat.is_outside for seat in seats) - len(list(gone))
