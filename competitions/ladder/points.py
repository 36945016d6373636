"""A coach's points. They cannot be bought, sold or given away."""

from django.db.models import Sum

from accounts.models import Coach
from competitions.ladder.models import LedgerLine
from referee.rules import Outcome

RANKED_POINTS = {Outcome.WIN.value: 10, Outcome.DRAW.value: 5, Outcome.LOSS.value: 2}


def balance_of(coach: Coach) -> int:
    return int(coach.ledger.aggregate(total=Sum("amount", default=0))["total"])


def add_ledger_lines(lines: list[LedgerLine]) -> None:
    """Store the lines, except any whose key its coach already has."""
    # In one order, so that two matches with the same coaches cannot lock each other out.
    in_order = sorted(lines, key=lambda line: (line.coach_id, line.key))
    LedgerLine.objects.bulk_create(in_order, ignore_conflicts=True)
