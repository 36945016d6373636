"""The words that a flag is about, for staff and for their author."""

from django.db.models import QuerySet

from accounts.models import Coach
from matches.in_person import matches_seated_in
from matches.models import Match, Seat
from matches.redactions import Redactions
from moderation.excerpts import Excerpt
from moderation.models import Flag
from playbooks.models import Version


def flags_shown_to(coach: Coach) -> QuerySet[Flag]:
    """Return the coach's flags, without their agent's in a match that they are playing it in."""
    return coach.flags.exclude(source=Flag.Source.MESSAGE, match_id__in=matches_seated_in(coach))


def excerpt_of(flag: Flag) -> Excerpt:
    """Return the flagged words. A reported message or persona is shown even if it is hidden."""
    match = Match.objects.filter(pk=flag.match_id).first() if flag.match_id else None
    if match and match.is_sealed:
        return Excerpt("", "", "")
    redactions = Redactions.of(match) if match else None
    if not flag.is_report:
        parts = (flag.before, flag.marked, flag.after)
        return Excerpt(*(map(redactions.renamed, parts) if redactions else parts))
    if flag.field == "persona":
        persona = persona_of(flag)
        return Excerpt("", persona.body if persona else "", "")
    if flag.marked or not redactions or flag.seat is None:
        return Excerpt("", flag.marked, "")
    is_name = flag.field == "name"
    words = (
        redactions.seats[flag.seat].name
        if is_name
        else redactions.message(flag.step or 0, flag.seat)
    )
    return Excerpt("", words, "")


def persona_of(flag: Flag) -> Version | None:
    if flag.persona_id:
        return Version.objects.filter(pk=flag.persona_id).first()
    seat = seat_of(flag)
    return seat.persona if seat else None


def seat_of(flag: Flag) -> Seat | None:
    if flag.match_id is None or flag.seat is None:
        return None
    seats = Seat.objects.select_related("match", "agent", "persona")
    return seats.filter(match=flag.match_id, number=flag.seat).first()
