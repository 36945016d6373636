import secrets
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from referee.catalog import all_games
from referee.game import Format
from referee.shapes import is_whole

NO_EMAIL_DOMAIN = "sideline.invalid"


def validate_costs(costs: object) -> None:
    keys = [game_format.key for game in all_games() for game_format in game.formats]
    if not isinstance(costs, dict) or not all(
        key in keys and is_whole(cost, 1, 1000) for key, cost in costs.items()
    ):
        raise ValidationError(f"Give a whole number from 1 to 1000 for any of: {', '.join(keys)}.")


def new_link_salt() -> str:
    return secrets.token_hex(8)


class Plan(models.Model):
    name = models.CharField(max_length=40, unique=True)
    is_default = models.BooleanField(default=False, help_text="New coaches start on this plan.")
    agents = models.PositiveSmallIntegerField(default=1)
    matches_a_day = models.PositiveIntegerField(default=10)
    matches_a_night = models.PositiveIntegerField(default=10)
    lab_calls_a_day = models.PositiveIntegerField(default=1000)
    tournament_calls_a_day = models.PositiveIntegerField(
        default=2000, help_text="For the tournaments that a coach organises."
    )
    costs = models.JSONField(
        default=dict,
        blank=True,
        validators=[validate_costs],
        help_text='Matches of the allowance that a game costs, as {"mole": 2}, if not its usual.',
    )
    stripe_price = models.CharField(
        max_length=100,
        blank=True,
        help_text="A recurring price's id, as price_…. Empty: not for sale.",
    )
    price_in_words = models.CharField(
        max_length=40, blank=True, help_text='As coaches read it, such as "$9 a month".'
    )
    sign_ups_a_day = models.PositiveIntegerField(
        null=True, blank=True, help_text="On the default plan, caps new coaches. Empty: no cap."
    )

    class Meta:
        ordering = ["matches_a_day", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="one_default_plan",
                violation_error_message="Another plan is the default already.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.costs = self.costs or {}
        if self.stripe_price and (self.is_default or not self.price_in_words):
            raise ValidationError(
                "A plan for sale needs its price in words, and is not the default."
            )
        others = Plan.objects.exclude(pk=self.pk).exclude(stripe_price="")
        if others.filter(stripe_price=self.stripe_price).exists():
            raise ValidationError("Another plan has that price.")

    def cost_of(self, game_format: Format) -> int:
        return int(self.costs.get(game_format.key, game_format.cost))


class Coach(AbstractBaseUser):
    email = models.EmailField(unique=True)
    plan = models.ForeignKey(Plan, models.PROTECT, related_name="coaches")
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now, db_index=True)
    seen_on = models.DateField(default=timezone.localdate)
    time_zone = models.CharField(max_length=60, default="UTC")
    wants_recaps = models.BooleanField(default=True)
    # Signed into the coach's links, since a restore can give their id to someone else.
    link_salt = models.CharField(max_length=32, blank=True, editable=False, default=new_link_salt)
    recovery_hash = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Of the word of one with no address."
    )
    closed_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="It was deleted, and is being erased."
    )

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        verbose_name_plural = "coaches"

    def __str__(self) -> str:
        # Not the address: the admin's log keeps this text, and would outlive a deletion.
        return f"Coach {self.pk}"

    @property
    def has_email(self) -> bool:
        """Whether the address is real. A coach who joined by name has a placeholder."""
        return not self.email.endswith(f"@{NO_EMAIL_DOMAIN}")

    def has_perm(self, perm: str, obj: object = None) -> bool:
        """Grant active staff every permission, since there is one rank of staff."""
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.has_perm(app_label)


class SignInLink(models.Model):
    token_hash = models.CharField(max_length=64, unique=True)
    email = models.EmailField()
    next_path = models.TextField(blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class Allowance(models.Model):
    """How much of one kind of allowance a holder has spent on one day.

    The holder is a keyed hash of the address, not the account, so deleting an account and
    signing up again does not refill it.
    """

    class Kind(models.TextChoices):
        MATCHES = "matches"
        GIVEN_BACK = "given_back"
        CHECKS = "checks"
        LAB = "lab"
        NIGHT = "night"
        DAILY = "daily"
        TOURNAMENT = "tournament"

    holder = models.CharField(max_length=64)
    day = models.DateField()
    kind = models.CharField(max_length=20, choices=Kind)
    spent = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["holder", "day", "kind"], name="one_allowance_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.spent} {self.kind} on {self.day}"
