"""Adding cases and their versions."""

from django.db import transaction

from cases.models import Case, CaseVersion
from clubs.models import Club
from referee.shapes import Setup


@transaction.atomic
def copy_into(club: Club, setup: Setup) -> CaseVersion:
    """Return the club's version with this setup, or else a new case's. It is not screened."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    same = CaseVersion.objects.filter(case__club=club, setup=setup).first()
    return same or Case.objects.create(club=club).versions.create(number=1, setup=setup)
