"""How long a tournament's play will take, without any breaks."""

from math import ceil
from statistics import median_low

from django.conf import settings
from django.db.models import Count, Max, Min

from calls.rate import BACKGROUND_SHARE
from competitions.tournaments.draw.design import Design
from competitions.tournaments.models import Tournament
from matches.models import Match
from matches.pace import seconds_a_call

ROUNDS_TIMED = 8
FEWEST_MATCHES_TIMED = 100
"""A smaller tournament is mostly overhead, and says little of the next one."""
SECONDS_A_BOT_MATCH, SECONDS_A_BOT_MOVE = 0.015, 0.0008


def seconds_for(design: Design) -> float:
    """Forecast a whole tournament. The bots' pace is the machine's, so the last one's is used."""
    if not settings.ENGINE.is_practice:
        return _seconds_on_a_model(design)
    last = (
        Tournament.objects.filter(
            status=Tournament.Status.FINISHED,
            game_key=design.game.key,
            model=settings.ENGINE.model_name,
            paid_matches__gte=FEWEST_MATCHES_TIMED,
        )
        .order_by("-pk")
        .first()
    )
    usual = SECONDS_A_BOT_MATCH + SECONDS_A_BOT_MOVE * design.game_format.calls
    return design.matches() * ((last and _seconds_a_match(last)) or usual)


def seconds_left(tournament: Tournament, design: Design, unplayed_in_round: int) -> float:
    """Forecast the rest of a tournament from its own latest rounds, once it has any."""
    pace = _seconds_a_match(tournament) or seconds_for(design) / design.matches()
    return pace * (unplayed_in_round + design.matches(after_round=tournament.round))


def _seconds_a_match(tournament: Tournament) -> float | None:
    # The round in play is left out, as its quick matches end first. So is a match that was played
    # again, which may have waited through a pause.
    latest = (tournament.round - ROUNDS_TIMED, tournament.round - 1)
    timed = tournament.matches.filter(
        round__range=latest, tries=1, match__status=Match.Status.FINISHED
    )
    rounds = (
        timed.values("round")
        .order_by("round")
        .annotate(count=Count("pk"), time=Max("match__ended_at") - Min("match__started_at"))
    )
    # The median, since a round may have lasted through a night with the site stopped.
    paces: list[float] = [each["time"].total_seconds() / each["count"] for each in rounds]
    return median_low(paces) if paces else None


def _seconds_on_a_model(design: Design) -> float:
    game_format = design.game_format
    rounds = map(design.matches_in, range(1, design.last_round + 1))
    waves = sum(ceil(matches / settings.BACKGROUND_THREADS) for matches in rounds)
    limit = settings.MODEL_CALLS_A_MINUTE * BACKGROUND_SHARE
    by_the_limit = 60 * design.matches() * game_format.calls / limit if limit else 0
    return max(waves * game_format.steps * seconds_a_call(), by_the_limit)
