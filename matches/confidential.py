"""Opening confidential matches. Until then `matches.access` keeps each seat's secrets to itself."""

from django.db import transaction
from django.db.models import QuerySet

from matches.models import Match
from matches.redacting import revise_all


@transaction.atomic
def reveal(matches: QuerySet[Match]) -> None:
    """Make confidential matches ordinary matches of their club. Their open pages load again."""
    confidential = Match.objects.filter(pk__in=matches.values("pk"), is_confidential=True)
    revise_all(confidential)
    confidential.update(is_confidential=False)
