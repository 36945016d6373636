"""Mail to staff, once for each thing that goes wrong on a day."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from accounts.links import site_url
from accounts.mail import is_refused_for_good
from accounts.models import Coach
from billing.faults import billing_faults
from calls.budget import costs_today, limits
from calls.models import Alert, Outage

logger = logging.getLogger(__name__)

WARN_AT = 0.8


def send_due() -> None:
    for key, subject, news in _due():
        staff = Coach.objects.filter(is_staff=True, is_active=True)
        addresses = {coach.email for coach in staff if coach.has_email} | {settings.OPERATOR_EMAIL}
        if not (recipients := sorted(filter(None, addresses))):
            return
        alert, is_new = Alert.objects.get_or_create(key=key)
        try:
            if is_new:
                body = f"{news}\n\n{site_url()}{reverse('operations')}"
                send_mail(f"Sideline: {subject}", body, None, recipients)
        except (OSError, ValueError) as error:
            logger.error("An alert could not be sent: %s", type(error).__name__)
            if not is_refused_for_good(error):
                alert.delete()


def _due() -> Iterator[tuple[str, str, str]]:
    now, spent = timezone.now(), costs_today()
    for limit in limits():
        if not limit.is_share and (share := limit.used(spent) / limit.amount) >= WARN_AT:
            news = "When it runs out, new work is refused until midnight UTC."
            subject = f"{share:.0%} of today's {limit.setting} is spent"
            yield f"{limit.setting}:{now.date()}", subject, news
    for outage in Outage.objects.filter(seen_at__gt=now - timedelta(days=1), is_over=False):
        subject = "the model's quota is used up" if outage.paused_until else "the model has failed"
        news = f"{outage.cause}\n\nThe doctor command tries {outage.model} again, and says more."
        yield f"outage:{outage.pk}", subject, news
    for key, news in billing_faults().items():
        yield f"billing:{key}:{now.date()}", "payments need attention", news
