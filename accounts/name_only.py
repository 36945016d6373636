"""Accounts with no address, which a recovery word signs in until their coach adds one."""

from datetime import timedelta
from uuid import uuid4

from allauth.account.models import EmailAddress
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.allowance import holder_of
from accounts.coaches import find_or_sign_up
from accounts.links import MINUTES_VALID, hashed
from accounts.locks import lock_coach, lock_signed_in
from accounts.models import NO_EMAIL_DOMAIN, Allowance, Coach

SALT = "add-email"


class AddressTaken(Exception):
    pass


def sign_up_by_name() -> Coach:
    """Make an account with a placeholder address. Raises SignUpLimitReached."""
    return find_or_sign_up(f"room-{uuid4().hex}@{NO_EMAIL_DOMAIN}")[0]


def sign_in_here_only(request: HttpRequest, coach: Coach) -> None:
    with transaction.atomic():
        if lock_coach(coach.pk).recovery_hash != coach.recovery_hash:
            # The word was replaced, or gave way to an address, since it was checked.
            raise PermissionDenied
        _end_keys_and_sign_ins(coach)
    login(request, coach)


def email_token(coach: Coach, email: str) -> str:
    return signing.dumps([email, hashed(coach.password)], salt=_salt(coach))


def email_in(token: str, coach: Coach) -> str | None:
    """Return the address in an add-email token, or None unless it is valid for this coach.

    Anyone else who could use the link would be handed a shared account.
    """
    try:
        age = timedelta(minutes=MINUTES_VALID)
        email, sign_in = signing.loads(token, salt=_salt(coach), max_age=age)
    except signing.BadSignature:
        return None
    # A link that was asked for before a recovery ends with the sign-in that asked.
    return str(email) if sign_in == hashed(coach.password) or email == coach.email else None


def add_email(request: HttpRequest, coach: Coach, email: str) -> None:
    """Replace the word with an address, ending keys and other sign-ins. Raises AddressTaken.

    What the coach has spent today stays spent.
    """
    try:
        with transaction.atomic():
            coach = lock_signed_in(coach)
            if coach.has_email:
                return
            old_holder, coach.email, coach.recovery_hash = holder_of(coach), email, ""
            coach.save(update_fields=["email", "recovery_hash"])
            _end_keys_and_sign_ins(coach)
            EmailAddress.objects.filter(user=coach).update(email=email)
            for row in Allowance.objects.filter(holder=old_holder):
                twin = Allowance.objects.filter(holder=holder_of(coach), day=row.day, kind=row.kind)
                if not twin.exists():
                    Allowance.objects.filter(pk=row.pk).update(holder=holder_of(coach))
    except IntegrityError:
        raise AddressTaken from None
    request.user = coach
    update_session_auth_hash(request, coach)


def _end_keys_and_sign_ins(coach: Coach) -> None:
    # Django ends every session when the password's hash changes.
    coach.password = make_password(None)
    coach.save(update_fields=["password"])
    # The API is a layer above, so its keys are reached through their agents.
    for agent in coach.agents.all():
        agent.keys.all().delete()


def _salt(coach: Coach) -> str:
    return f"{SALT}:{coach.pk}:{coach.link_salt}"
