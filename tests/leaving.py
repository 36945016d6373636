"""Deleting an account from its page, and the work that beat and a worker would do next."""

from django.conf import settings
from django.utils.module_loading import import_string


def delete_account(client):
    return client.post("/account/delete/", {"sure": "on"}, follow=True)


def erase():
    """One run of the task, found where beat finds it."""
    for task in settings.CELERY_BEAT_SCHEDULE:
        if task.startswith("privacy."):
            import_string(task)()
