"""Everything that follows from a match's end, done once and together."""

from django.db import transaction
from django.db.models import QuerySet

from competitions.ladder.badges import award
from competitions.ladder.models import Settlement
from competitions.ladder.predictions import pay_out
from competitions.ladder.seasons import rate_match
from matches.models import Match


def unsettled() -> QuerySet[Match]:
    ended = Match.objects.ended().outside_lab()
    return ended.filter(settlement=None).order_by("ended_at")


@transaction.atomic
def settle(match_id: int) -> None:
    try:
        match = unsettled().get(pk=match_id)
    except Match.DoesNotExist:
        return
    if not Settlement.objects.get_or_create(match=match)[1]:
        return
    if match.is_finished and match.game.has_winner and not match.is_in_person:
        if match.kind == Match.Kind.RANKED:
            rate_match(match)
        award(match)
    pay_out(match)
