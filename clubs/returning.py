"""Letting back in a member who was signed out before there were recovery words.

The member's browser asks, and the organiser says yes. It works once, until `may_return_until`.
"""

import secrets

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.name_only import sign_in_here_only
from accounts.recovery import give_word, is_signed_in_anywhere
from clubs.models import Member, Return

ASKED = "club_return"


def awaits_word(member: Member) -> bool:
    """Whether this member has never had a word, and the time to return is not over."""
    coach, until = member.coach, member.may_return_until
    if not (until and timezone.now() < until and coach.is_active):
        return False
    return not (coach.has_email or coach.recovery_hash)


def may_return(member: Member) -> bool:
    """Whether the organiser's confirmation is this member's only way back."""
    return awaits_word(member) and not is_signed_in_anywhere(member.coach)


def ask_to_return(request: HttpRequest, member: Member) -> None:
    if earlier := return_asked(request):
        earlier.delete()
    request.session[ASKED] = member.returns.create(number=1000 + secrets.randbelow(9000)).pk


def return_asked(request: HttpRequest) -> Return | None:
    live = Return.objects.live().select_related("member__coach", "member__club")
    asked = live.filter(pk=request.session.get(ASKED, 0)).first()
    return asked if asked and may_return(asked.member) else None


@transaction.atomic
def come_back(request: HttpRequest, granted: Return) -> bool:
    """Sign this browser in as the member, with a new word. Return False if another was first."""
    member = granted.member
    unused = Member.objects.filter(pk=member.pk, may_return_until__isnull=False)
    if not unused.update(may_return_until=None):
        return False
    member.returns.all().delete()
    sign_in_here_only(request, member.coach)
    give_word(request, member.coach)
    return True
