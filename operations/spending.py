"""Where one model's money went, and what became of new coaches."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import Coach
from calls.models import WorkSpend
from coaching.models import Job
from matches.models import Match
from playbooks.models import Version
from referee.catalog import all_games

DAYS_CHARTED = 14
COACHES_LISTED = 10


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    words: str


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]

    @property
    def most(self) -> float:
        return max((bar.value for bar in self.bars), default=0) or 1


def _days() -> list[date]:
    return [timezone.now().date() - timedelta(ago) for ago in range(DAYS_CHARTED)]


def models_used() -> list[str]:
    """Return the names of the models used lately, with the site's own first."""
    used = WorkSpend.objects.filter(day__gte=_days()[-1]).values_list("model", flat=True)
    return list(dict.fromkeys([settings.ENGINE.model_name, *used.distinct().order_by("model")]))


def spending(model: str) -> list[Chart]:
    work = WorkSpend.objects.filter(model=model, day__gte=_days()[-1])
    by_day = _totals(work, "day")
    if not by_day:
        return []
    games = {"": "No game"} | {game.key: game.title for game in all_games()}
    kinds = {key: f"{label} matches" for key, label in Match.Kind.choices}
    kinds |= {key: f"Lab: {label}" for key, label in Job.Kind.choices}
    costliest = _totals(work.exclude(coach_id=None), "coach_id", COACHES_LISTED)
    emails = dict(Coach.objects.filter(pk__in=costliest).values_list("pk", "email"))
    charted = {
        "Spend by day": {f"{day:%a %d %b}": by_day.get(day, (0, 0)) for day in _days()},
        "Spend by game": {games.get(k, k): v for k, v in _totals(work, "game_key").items()},
        "Spend by kind of work": {
            kinds.get(key, key.capitalize()): total for key, total in _totals(work, "kind").items()
        },
        "The costliest coaches": {emails.get(k, f"Coach {k}"): v for k, v in costliest.items()},
    }
    has_price = any(dollars for dollars, _ in by_day.values())
    return [
        Chart(title, [_bar(label, *total, has_price=has_price) for label, total in totals.items()])
        for title, totals in charted.items()
    ]


def _totals(
    work: QuerySet[WorkSpend], by: str, most: int | None = None
) -> dict[Any, tuple[float, int]]:
    """Return dollars and tokens for each value of a field, the largest first."""
    sums = work.values_list(by).annotate(all_dollars=Sum("dollars"), all_tokens=Sum("tokens"))
    rows = sums.order_by("-all_dollars", "-all_tokens")[:most]
    return {key: (dollars, tokens) for key, dollars, tokens in rows}


def _bar(label: str, dollars: float, tokens: int, *, has_price: bool) -> Bar:
    if has_price:
        return Bar(label, dollars, f"{in_dollars(dollars)}, for {tokens:,} tokens")
    return Bar(label, tokens, f"{tokens:,} tokens")


def in_dollars(amount: float) -> str:
    return f"${amount:z,.3f}" if 0 < amount < 1 else f"${amount:z,.2f}"


def newcomers() -> list[Chart]:
    """Chart recent sign-ups and what those coaches did next, without deleted accounts."""
    new = Coach.objects.annotate(day=TruncDate("joined_at")).filter(
        day__gte=_days()[-1], closed_at=None
    )
    by_day = dict(new.values_list("day").annotate(Count("pk")))
    edited = Exists(Version.objects.filter(agent__owner=OuterRef("pk"), number__gt=1))
    counts = new.aggregate(
        joined=Count("pk"),
        edited=Count("pk", filter=Q(edited)),
        could_return=Count("pk", filter=Q(day__lt=_days()[0])),
        returned=Count("pk", filter=Q(seen_on__gt=F("day"))),
    )
    steps = (
        ("Saved a second version", counts["edited"], counts["joined"]),
        ("Came back on a later day", counts["returned"], counts["could_return"]),
    )
    sign_ups = ((f"{day:%a %d %b}", by_day.get(day, 0)) for day in _days())
    return [
        Chart("Sign-ups by day", [Bar(day, count, str(count)) for day, count in sign_ups]),
        Chart(
            "New coaches",
            [
                Bar("Signed up", counts["joined"], str(counts["joined"])),
                *(Bar(label, part, f"{part} of {whole}") for label, part, whole in steps),
            ],
        ),
    ]
