"""Ratings as rows: rating a match, and rebuilding a season from its stored order."""

from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from agents.locks import lock_agents_for_share
from agents.models import Agent
from competitions.ladder.models import RatedMatch, Rating, RatingChange, Season
from competitions.ladder.rating import keys_for, rate
from competitions.ladder.skills import SeatResult, Skill
from matches.models import Match, Seat
from matches.tally import Tally
from referee.game import Game


def current_ratings(game: Game, division: str = Match.Division.STANDARD) -> QuerySet[Rating]:
    return Rating.objects.filter(
        season__game_key=game.key,
        season__division=division,
        season__model=settings.ENGINE.model_name,
        season__closed_at=None,
        agent__isnull=False,
        agent__closed_at=None,
    )


def standings(season: Season) -> QuerySet[Rating]:
    listed = season.ratings.filter(agent__isnull=False, agent__closed_at=None)
    listed = listed.filter(agent__is_suspended=False).exclude(agent__owner__is_active=False)
    return listed.select_related("agent").order_by("-mu", "pk")


def place_of(rating: Rating) -> int:
    ahead = Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk)
    return standings(rating.season).filter(ahead).count() + 1


@transaction.atomic
def rate_match(match: Match) -> None:
    """Rate a finished match in its open season. The caller makes sure that this happens once."""
    season, _ = _locked_seasons().get_or_create(
        game_key=match.game_key, division=match.division, model=match.model, closed_at=None
    )
    seats = [seat for seat in match.seats.all() if seat.moved and seat.agent_id]
    results = [asdict(_seat_result(seat)) for seat in seats]
    _apply(RatedMatch.objects.create(match=match, season=season, results=results))


@transaction.atomic
def rerate(season: Season) -> None:
    _locked_seasons().get(pk=season.pk)
    lock_agents_for_share(Agent.objects.filter(ratings__season=season))
    season.ratings.all().delete()
    RatingChange.objects.filter(rated__season=season).delete()
    for rated in season.matches.select_related("match").iterator():
        _apply(rated)


def _locked_seasons() -> QuerySet[Season]:
    """Return seasons for update. Rating one match at a time gives a season's matches an order."""
    return Season.objects.select_for_update(no_key=True)


def _seat_result(seat: Seat) -> SeatResult:
    assert seat.agent_id
    versions = f"{seat.persona_id}/{seat.general_id}/{seat.playbook_id}"
    return SeatResult(seat.agent_id, versions, seat.outcome, seat.role, seat.score, seat.counts_as)


def _apply(rated: RatedMatch) -> None:
    results = [SeatResult(**each) for each in rated.results]
    stored = Rating.objects.filter(season=rated.season_id, key__in=keys_for(results))
    rows = {row.key: row for row in stored}
    before = {key: Skill(row.mu, row.sigma, row.versions) for key, row in rows.items()}
    after = rate(results, before)
    for key, skill in after.items():
        record = rows[key].record if key in rows else {}
        rows[key] = Rating(season_id=rated.season_id, key=key, record=record, **asdict(skill))

    players = Agent.objects.filter(pk__in=[each.player for each in results])
    still_here, changes = set(players.values_list("pk", flat=True)), []
    for each in results:
        row, old = rows[each.key], before.get(each.key, Skill())
        tally = Tally.of(each.outcome, each.score, rated.match.agreed, each.counts_as)
        row.record = asdict(row.tally + tally)
        if each.player in still_here:
            row.agent_id = each.player
            is_new = old.versions not in ("", each.versions)
            changes.append(
                RatingChange(
                    rated=rated,
                    agent_id=each.player,
                    before=old.mu,
                    after=row.mu,
                    is_new_version=is_new,
                )
            )
    Rating.objects.bulk_create(
        [rows[key] for key in sorted(after)],
        update_conflicts=True,
        unique_fields=["season", "key"],
        update_fields=["mu", "sigma", "versions", "record"],
    )
    RatingChange.objects.bulk_create(changes)
