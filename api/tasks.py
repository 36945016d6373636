from celery import shared_task

from api import matchmaking


@shared_task
def start_due_lobbies() -> None:
    matchmaking.start_due()
