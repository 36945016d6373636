from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from calls.models import ModelCall

DAYS_KEPT = 30


@shared_task
def tidy() -> None:
    ModelCall.objects.filter(made_at__lt=timezone.now() - timedelta(DAYS_KEPT)).delete()
