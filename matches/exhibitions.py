"""Matches among the house agents, so that there is always something to watch."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from calls.models import Lane
from matches.models import Match
from matches.reservations import check_room_for
from matches.seating import fill_with_house, house_agents, store_match
from matches.start import enqueue_match
from matches.storage import store_playthrough
from players.practice import PracticeEngine
from players.seating import table_with_house
from referee.catalog import INTRO_GAME_KEY, all_games
from referee.chance import fresh_seed
from referee.game import Format, Game


@transaction.atomic
def schedule_exhibition(
    game: Game, game_format: Format, starts_at: datetime, lane: Lane = Lane.PLAY
) -> Match:
    """Store a match of house agents that begins at `starts_at`. Raises BudgetSpent."""
    check_room_for(lane, game_format)
    opening = game.opening(fresh_seed(), game_format, coached=())
    entrants = fill_with_house(game, opening, {}, house_agents())
    match = store_match(
        game, opening, entrants, kind=Match.Kind.EXHIBITION, wake_at=starts_at, lane=lane
    )
    # If it is not due yet this does nothing, and the sweeper starts it.
    enqueue_match(match)
    return match


def schedule_next_exhibition() -> None:
    """Start an exhibition if one is due, taking the games in turn. Raises BudgetSpent."""
    if not settings.HOUSE_MATCHES_A_DAY:
        return
    now, games = timezone.now(), all_games()
    exhibitions = Match.objects.filter(kind=Match.Kind.EXHIBITION, lane=Lane.BACKGROUND)
    last = exhibitions.order_by("-pk").first()
    if last and now - last.started_at < timedelta(days=1) / settings.HOUSE_MATCHES_A_DAY:
        return
    game = games[(games.index(last.game) + 1) % len(games) if last else 0]
    schedule_exhibition(game, game.formats[0], now, Lane.BACKGROUND)


@transaction.atomic
def add_first_exhibitions() -> None:
    """Give a site with no matches one finished match of each game, played by the bots."""
    if not settings.HOUSE_MATCHES_A_DAY or Match.objects.exists():
        return
    house, engine = house_agents(), PracticeEngine()
    # The home page shows the latest match, so the newcomers' game is played last.
    for game in sorted(all_games(), key=lambda game: game.key == INTRO_GAME_KEY):
        opening = game.opening(fresh_seed(), coached=())
        entrants = fill_with_house(game, opening, {}, house)
        match = store_match(game, opening, entrants, kind=Match.Kind.EXHIBITION)
        Match.objects.filter(pk=match.pk).update(model=engine.model_name)
        match.seats.update(engine=engine.key)
        store_playthrough(match, table_with_house(game, opening).play_out(engine, opening))
