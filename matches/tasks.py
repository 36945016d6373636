"""The database is the truth, and the queue is only a nudge: every task is safe to run twice."""

from celery import shared_task

from matches import runner
from matches.lease import unattended


@shared_task
def play_match(match_id: int) -> None:
    runner.run(match_id)


@shared_task
def sweep() -> None:
    """Resumes each match whose worker died, or whose nudge was lost."""
    for match_id in unattended().values_list("pk", flat=True):
        play_match.delay(match_id)
