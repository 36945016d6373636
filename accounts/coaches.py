from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Coach, Plan
from accounts.plans import default_plan


class SignUpLimitReached(Exception):
    pass


def normalise_email(email: str) -> str:
    return email.strip().lower()


@transaction.atomic
def find_or_add_coach(email: str) -> tuple[Coach, bool]:
    """Return the coach with this verified address, and whether the account was just made."""
    coach, is_new = Coach.objects.get_or_create(
        email=normalise_email(email),
        defaults={"plan": default_plan(), "password": make_password(None)},
    )
    if is_new:
        EmailAddress.objects.create(user=coach, email=coach.email, verified=True, primary=True)
    return coach, is_new


@transaction.atomic
def find_or_sign_up(email: str) -> tuple[Coach, bool]:
    """Do as `find_or_add_coach`, but raise SignUpLimitReached past the day's cap."""
    coach, is_new = find_or_add_coach(email)
    if is_new and (cap := coach.plan.sign_ups_a_day) is not None:
        # Locked, so that newcomers are counted one at a time.
        Plan.objects.select_for_update(no_key=True).get(pk=coach.plan_id)
        midnight = coach.joined_at.replace(hour=0, minute=0, second=0, microsecond=0)
        if Coach.objects.filter(joined_at__gte=midnight).count() > cap:
            raise SignUpLimitReached
    return coach, is_new


def signed_in(request: HttpRequest) -> Coach:
    """Return the request's coach, in a view behind `login_required`."""
    assert isinstance(request.user, Coach)
    return request.user
