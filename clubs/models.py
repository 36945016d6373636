from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from agents.models import NAME_LIMIT
from playbooks.models import Version

TITLE_LIMIT = 60
RETURN_LASTS = timedelta(minutes=15)


class ClubQuerySet(models.QuerySet["Club"]):
    def open_to(self, coach_id: int | None) -> Self:
        own = Member.objects.filter(coach=coach_id or 0).values("club")
        return self.filter(models.Q(is_private=False) | models.Q(pk__in=own))


class Club(models.Model):
    name = models.CharField(max_length=TITLE_LIMIT)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised_clubs"
    )
    is_private = models.BooleanField(
        default=True, help_text="It never changes, since members played on that promise."
    )
    code = models.CharField(max_length=10, unique=True)
    code_expires_at = models.DateTimeField()
    started_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        # Not the name: the admin's log keeps this text.
        return f"Club {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def has_live_code(self) -> bool:
        return self.organiser_id is not None and self.code_expires_at > timezone.now()

    def is_run_by(self, coach_id: int | None) -> bool:
        return coach_id is not None and self.organiser_id == coach_id


class Member(models.Model):
    """A coach's membership of a club. The organiser has one too."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    coach = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=NAME_LIMIT, help_text="The person's. For the organiser.")
    name_key = models.TextField(help_text="The same for names that look the same.")
    may_return_until = models.DateTimeField(
        null=True, blank=True, help_text="For one who joined by name before recovery words."
    )
    shared = models.ManyToManyField(Version, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["club", "coach"], name="one_membership_a_club"),
            models.UniqueConstraint(fields=["club", "name_key"], name="one_member_a_name"),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"


class ReturnQuerySet(models.QuerySet["Return"]):
    def live(self) -> Self:
        return self.filter(asked_at__gt=timezone.now() - RETURN_LASTS)


class Return(models.Model):
    """A browser's request to be signed in as a member. Only its session can use the answer."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="returns")
    number = models.PositiveSmallIntegerField(help_text="Shown on both screens, to compare.")
    asked_at = models.DateTimeField(default=timezone.now)
    is_granted = models.BooleanField(default=False)

    objects = ReturnQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Return {self.pk}"
