from celery import shared_task

from accounts.models import Coach
from agents.models import Agent
from privacy.deletion import erase


@shared_task
def erase_closed_accounts() -> None:
    erase(Agent.objects.exclude(closed_at=None), Coach.objects.exclude(closed_at=None))
