from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.allowance import today
from accounts.models import Allowance, SignInLink


@shared_task
def tidy() -> None:
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    # Yesterday's stay, for the refund of a match that runs over midnight.
    Allowance.objects.filter(day__lt=today() - timedelta(1)).delete()
    call_command("clearsessions")
