from celery import shared_task

from api import lobbies


@shared_task
def start_due_lobbies() -> None:
    lobbies.start_due()
