"""Tasks that play matches. Each is safe to lose or to run twice."""

from datetime import timedelta

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from calls.models import Lane
from matches import runner
from matches.lease import claimable_matches

RESEND_BACKGROUND_AFTER = timedelta(minutes=2)


@shared_task
def play_match(match_id: int) -> None:
    runner.run(match_id)


@shared_task
def sweep_after_start() -> None:
    """Resend every waiting match, since a queue in memory was lost with the last process."""
    claimable_matches().filter(lease_token=None).update(lease_until=timezone.now())
    sweep()


@shared_task
def sweep() -> None:
    """Resume each match whose worker died, or whose message was lost."""
    now = timezone.now()
    queued = Q(lane=Lane.BACKGROUND, lease_token=None)
    due = list(
        claimable_matches().exclude(queued & Q(lease_until__gt=now)).values_list("pk", "lane")
    )
    # A night queues hundreds of matches at once, and they need not all be sent at every sweep.
    claimable_matches().filter(queued, lease_until__lte=now).update(
        lease_until=now + RESEND_BACKGROUND_AFTER
    )
    for match_id, lane in due:
        play_match.apply_async((match_id,), queue=lane)
