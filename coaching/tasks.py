from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from coaching.reviews import store_review
from matches.models import Match

SWEEP_REACH = timedelta(days=2)


@shared_task
def review_match(match_id: int) -> None:
    store_review(match_id)


@shared_task
def sweep_reviews() -> None:
    recent = Match.objects.filter(ended_at__gt=timezone.now() - SWEEP_REACH)
    missed = recent.filter(status=Match.Status.FINISHED, review=None)
    for match_id in missed.values_list("pk", flat=True):
        store_review(match_id)
