"""Exporting, closing and erasing a coach's account."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.allowance import holder_of
from accounts.models import NO_EMAIL_DOMAIN, Allowance, Coach, SignInLink
from referee.shapes import JsonObject

FORMER_STAFF = f"former-staff@{NO_EMAIL_DOMAIN}"


def export(coach: Coach) -> JsonObject:
    spent = Allowance.objects.filter(holder=holder_of(coach)).values("day", "kind", "spent")
    return {
        "email": coach.email if coach.has_email else None,
        "plan": coach.plan.name,
        "joined_at": coach.joined_at,
        "last_signed_in_at": coach.last_login,
        "last_visit": coach.seen_on,
        "is_staff": coach.is_staff,
        "allowances": list(spent),
    }


def close(coach: Coach) -> None:
    """Sign the coach out everywhere, and free the address. Needs the coach's lock."""
    SignInLink.objects.filter(email=coach.email).delete()
    EmailAddress.objects.filter(user=coach).delete()
    coach.email = f"deleted-{uuid4().hex}@{NO_EMAIL_DOMAIN}"
    coach.is_active, coach.closed_at, coach.recovery_hash = False, timezone.now(), ""
    coach.save(update_fields=["email", "is_active", "closed_at", "recovery_hash"])


def forget(coach: Coach) -> None:
    """Delete the coach's row, and everything that refers to it."""
    SignInLink.objects.filter(email=coach.email).delete()
    if (log := LogEntry.objects.filter(user=coach)).exists():
        # What staff did stays on record, without their address.
        inactive = {"plan": coach.plan, "is_active": False}
        log.update(user=Coach.objects.get_or_create(email=FORMER_STAFF, defaults=inactive)[0])
    coach.delete()
