from celery import shared_task

from operations import alerts


# Queued messages hold these names, so they do not follow the package.
@shared_task(name="staff.tasks.send_alerts")
def send_alerts() -> None:
    alerts.send_due()
