"""Sending recaps: in the coach's own morning, and never two in a day."""

import logging
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.links import site_url
from accounts.mail import is_refused_for_good
from accounts.models import Coach
from competitions.ladder.models import Recap
from competitions.ladder.night import DAYS_AWAY
from competitions.ladder.recaps import contents, is_last_before_pause
from matches.parameters import parse_int

logger = logging.getLogger(__name__)

MORNING = range(7, 12)
# Under a day, for the short day when clocks go forward, and over a change of time zone's worth.
LEAST_GAP = timedelta(hours=18)


def unsubscribe_token(coach: Coach) -> str:
    return signing.Signer(salt=f"unsubscribe{coach.link_salt}", sep=".").sign(str(coach.pk))


def unsubscriber(token: str) -> Coach | None:
    """Return the coach whom the link was sent to, if they are still here."""
    coach = Coach.objects.filter(pk=parse_int(token.partition(".")[0]) or 0).first()
    return coach if coach and constant_time_compare(token, unsubscribe_token(coach)) else None


def send_due_recaps(*, at_any_hour: bool = False) -> int:
    """Mail each coach's newest due recap, and return how many went. Older ones are not mailed."""
    sent = 0
    for recap in Recap.objects.filter(is_due=True).select_related("coach", "night"):
        hour = timezone.localtime(timezone=ZoneInfo(recap.coach.time_zone)).hour
        if (at_any_hour or hour in MORNING) and _claim(recap):
            sent += _send(recap)
    return sent


@transaction.atomic
def _claim(recap: Recap) -> bool:
    """Mark the recap as sent, and return whether to send it. After a crash, none beats two."""
    coach = Coach.objects.select_for_update(no_key=True).filter(pk=recap.coach_id).first()
    if coach is None:
        return False
    due, now = coach.recaps.filter(is_due=True), timezone.now()
    if not (coach.wants_recaps and coach.is_active and coach.has_email):
        due.update(is_due=False)
        return False
    zone = ZoneInfo(coach.time_zone)
    midnight = datetime.combine(timezone.localdate(now, zone), time(), zone)
    if coach.recaps.filter(sent_at__gte=min(midnight, now - LEAST_GAP)).exists():
        return False
    is_ours = due.filter(pk=recap.pk).update(is_due=False, sent_at=now)
    due.filter(pk__lt=recap.pk).update(is_due=False)
    return bool(is_ours)


def _send(recap: Recap) -> bool:
    site = site_url()
    stop = site + reverse("unsubscribe", args=[unsubscribe_token(recap.coach)])
    context = {"recap": recap, "nights": contents(recap), "site": site, "unsubscribe": stop}
    if is_last_before_pause(recap):
        context["days_away"] = DAYS_AWAY
    message = EmailMultiAlternatives(
        "Your Sideline recap: how the night went",
        render_to_string("ladder/email/recap.txt", context),
        to=[recap.coach.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    message.attach_alternative(render_to_string("ladder/email/recap.html", context), "text/html")
    try:
        message.send()
    except OSError as error:
        logger.error("A recap could not be sent: %s", type(error).__name__)
        is_due = not is_refused_for_good(error)
        Recap.objects.filter(pk=recap.pk).update(is_due=is_due, sent_at=None)
        return False
    return True
