from datetime import datetime

from django.db import transaction

from calls.budget import check_budget
from calls.models import Lane
from matches.models import Match
from matches.seating import fill_with_house, house_agents, store_match
from matches.start import send_to_play
from referee.chance import fresh_seed
from referee.game import Format, Game


@transaction.atomic
def schedule_exhibition(game: Game, way: Format, starts_at: datetime) -> Match:
    """A house-only match. Its page is up at once, and play begins then. Raises BudgetSpent."""
    check_budget(Lane.PLAY)
    opening = game.opening(fresh_seed(), way, coached=())
    entrants = fill_with_house(game, opening, {}, house_agents())
    match = store_match(game, opening, entrants, kind=Match.Kind.EXHIBITION, wake_at=starts_at)
    # If it is not due yet this does nothing, and the sweeper starts it.
    send_to_play(match)
    return match
