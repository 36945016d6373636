from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club
from matches.models import Match
from referee.bargaining.scenario import Scenario
from referee.shapes import Setup


class Case(models.Model):
    """Only its club's organiser opens it. It always has a version."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="cases")
    house_matches = models.ManyToManyField(Match, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        # Not the title: the admin's log keeps this text.
        return f"Case {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("edit-case", args=[self.club_id, self.pk])

    @cached_property
    def newest(self) -> "CaseVersion":
        return self.versions.latest("number")

    @property
    def name(self) -> str:
        return self.newest.title


class CaseVersionQuerySet(models.QuerySet["CaseVersion"]):
    def newest_in(self, club: Club) -> Self:
        """Return the newest version of each of the club's cases, the latest saved first."""
        later = self.filter(case=models.OuterRef("case"), number__gt=models.OuterRef("number"))
        own = self.filter(~models.Exists(later), case__club=club)
        return own.select_related("case").order_by("-pk")


class CaseVersion(models.Model):
    """A saved state of a case, which never changes. Point at one with PROTECT, and it is kept."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    setup = models.JSONField()
    saved_at = models.DateTimeField(default=timezone.now)

    objects = CaseVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="case_versions_in_order")
        ]

    def __str__(self) -> str:
        return f"Version {self.number} of case {self.case_id}"

    @property
    def title(self) -> str:
        return str(self.setup.get("title", ""))

    def cases_alike(self) -> set[int]:
        """Return the ids of its case and of the club's copies: any with its table or a brief."""
        others = CaseVersion.objects.filter(case__club=self.case.club_id).exclude(case=self.case)
        own = _secrets(self.setup)
        copies = (pk for pk, setup in others.values_list("case", "setup") if own & _secrets(setup))
        return {self.case_id, *copies}


def _secrets(setup: Setup) -> set[object]:
    scenario = Scenario.from_setup(setup)
    return {scenario.issues, *(role.brief for role in scenario.roles if role.brief)}
