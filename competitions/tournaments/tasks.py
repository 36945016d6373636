import logging

from celery import shared_task

from competitions.tournaments import rounds
from competitions.tournaments.findings import store_findings, without_findings
from competitions.tournaments.models import Tournament, TournamentMatch
from competitions.tournaments.private_tables import expired_tables
from matches.models import Match

logger = logging.getLogger(__name__)


# Queued messages hold these names, so they do not follow the package.
@shared_task(name="tournaments.tasks.follow_match")
def follow_match(match_id: int) -> None:
    """Advance the match's tournament, if that was the last match of its round."""
    own = TournamentMatch.objects.filter(match=match_id).values_list("tournament", flat=True)
    for tournament_id in own:
        if not Match.objects.running().filter(in_tournament__tournament=tournament_id).exists():
            rounds.advance(tournament_id)


@shared_task(name="tournaments.tasks.sweep")
def sweep() -> None:
    """Advance every tournament that is due, for its deadline or because a message was lost."""
    for tournament_id in Tournament.objects.due().values_list("pk", flat=True):
        try:
            rounds.advance(tournament_id)
        except Exception:
            logger.exception("Tournament %s did not advance", tournament_id)


@shared_task(name="tournaments.tasks.write_debrief")
def write_debrief(tournament_id: int) -> None:
    if tournament := without_findings().filter(pk=tournament_id).first():
        store_findings(tournament)


@shared_task(name="tournaments.tasks.tidy")
def tidy() -> None:
    expired_tables().delete()
    for tournament_id in without_findings().values_list("pk", flat=True):
        write_debrief.delay(tournament_id)
