"""Adding and deleting cases and their versions. Each takes the club's lock."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import ProtectedError

from accounts.locks import lock_coach
from accounts.models import Coach
from cases.models import Case, CaseVersion
from clubs.locks import lock_club
from clubs.models import Club
from matches.ending import void
from matches.models import Match
from referee.shapes import Setup

MOST_CASES = 30
VERSIONS_KEPT = 30


class SavedMeanwhile(Exception):
    def __init__(self, newest: CaseVersion) -> None:
        self.newest = newest


@transaction.atomic
def copy_into(club: Club, setup: Setup) -> CaseVersion:
    """Return the club's version with this setup, or else a new case's. It is not screened."""
    lock_club(club.pk)
    same = CaseVersion.objects.filter(case__club=club, setup=setup).first()
    return same or _add_case(club, setup)


@transaction.atomic
def save_case(
    coach: Coach, club: Club, setup: Setup, case_id: int | None = None, base: int | None = None
) -> CaseVersion:
    """Save a screened setup as the version after `base`, or as a new case if there is none.

    Raises SavedMeanwhile or ValidationError.
    """
    lock_club(club.pk)
    lock_coach(coach.pk)
    if not (case := club.cases.filter(pk=case_id or 0).first()):
        # A form that is sent twice makes one case.
        if (latest := club.cases.first()) and latest.newest.setup == setup:
            return latest.newest
        if club.cases.count() >= MOST_CASES:
            raise ValidationError(f"A club has at most {MOST_CASES} cases. Delete one first.")
        return _add_case(club, setup)
    if case.newest.setup == setup:
        return case.newest
    if case.newest.number != base:
        raise SavedMeanwhile(case.newest)
    version = case.versions.create(number=case.newest.number + 1, setup=setup)
    for old in case.versions.all()[VERSIONS_KEPT:]:
        with suppress(ProtectedError):
            old.delete()
    return version


@transaction.atomic
def delete_case(case: Case) -> None:
    """Delete a case, and the house's matches of it. Raises ProtectedError if it is in use."""
    lock_club(case.club_id)
    played = Match.objects.filter(pk__in=list(case.house_matches.values_list("pk", flat=True)))
    case.delete()
    for match in played.running():
        void(match, "Its case was deleted.")
    played.delete()


def _add_case(club: Club, setup: Setup) -> CaseVersion:
    return Case.objects.create(club=club).versions.create(number=1, setup=setup)
