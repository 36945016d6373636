from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from calls.budget import BudgetSpent
from competitions.ladder import night
from competitions.ladder.recap_mail import send_due_recaps
from competitions.ladder.settling import settle, unsettled
from matches.exhibitions import schedule_next_exhibition

SWEEP_REACH = timedelta(days=2)


# Queued messages hold these names, so they do not follow the package.
@shared_task(name="ladder.tasks.settle_match")
def settle_match(match_id: int) -> None:
    settle(match_id)


@shared_task(name="ladder.tasks.sweep_settlements")
def sweep_settlements() -> None:
    for match_id in (
        unsettled().filter(ended_at__gt=timezone.now() - SWEEP_REACH).values_list("pk", flat=True)
    ):
        settle(match_id)


@shared_task(name="ladder.tasks.tend_night")
def tend_night() -> None:
    if night.is_time_to_begin():
        night.begin_night()
    night.advance_open_nights()


@shared_task(name="ladder.tasks.send_recaps")
def send_recaps() -> None:
    send_due_recaps()


@shared_task(name="ladder.tasks.schedule_house_match")
def schedule_house_match() -> None:
    with suppress(BudgetSpent):
        schedule_next_exhibition()
