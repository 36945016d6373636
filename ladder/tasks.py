from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from calls.budget import BudgetSpent
from ladder import night
from ladder.recap_mail import send_due_recaps
from ladder.settling import settle, unsettled
from matches.exhibitions import schedule_next_exhibition

SWEEP_REACH = timedelta(days=2)


@shared_task
def settle_match(match_id: int) -> None:
    settle(match_id)


@shared_task
def sweep_settlements() -> None:
    for match_id in (
        unsettled().filter(ended_at__gt=timezone.now() - SWEEP_REACH).values_list("pk", flat=True)
    ):
        settle(match_id)


@shared_task
def tend_night() -> None:
    if night.is_time_to_begin():
        night.begin_night()
    night.advance_open_nights()


@shared_task
def send_recaps() -> None:
    send_due_recaps()


@shared_task
def schedule_house_match() -> None:
    with suppress(BudgetSpent):
        schedule_next_exhibition()
