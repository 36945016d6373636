"""What a match did to each rating, and why, in a sentence."""

from django.db.models import F

from competitions.ladder.models import RatedMatch, RatingChange, display_rating
from matches.access import MatchAccess
from matches.models import Match, Seat
from referee.rules import Outcome

NOT_YET = "The new ratings are being worked out."
_CHANGES = RatingChange.objects.annotate(closed_at=F("rated__season__closed_at"))


def rating_news(access: MatchAccess) -> list[str]:
    """Explain the rating change of the reader's agent, or of every agent for a spectator."""
    match, own = access.match, access.own_seat
    if not (match.is_finished and match.kind == Match.Kind.RANKED):
        return []
    changes = {change.agent_id: change for change in _CHANGES.filter(rated__match=match)}
    if not (changes or RatedMatch.objects.filter(match=match).exists()):
        return [NOT_YET]
    sentences = []
    for seat in [own] if own else access.seats:
        name = access.names[seat.number]
        if not seat.moved:
            sentences.append(f"{name} never got to move, so its rating stays as it was.")
        elif seat.agent_id in changes:
            change = changes[seat.agent_id]
            why = "that season went by points" if change.closed_at else _why(seat, change)
            sentences.append(f"{name}’s rating {_movement(change)}: {why}.")
    return sentences


def _movement(change: RatingChange) -> str:
    if not change.amount:
        return f"stayed at {display_rating(change.after)}"
    verb = "rose" if change.amount > 0 else "fell"
    return f"{verb} by {abs(change.amount)}, to {display_rating(change.after)}"


def _why(seat: Seat, change: RatingChange) -> str:
    if seat.counts_as != Outcome.DRAW:
        why = "it won" if seat.outcome == Outcome.WIN else "it lost"
        why += "" if change.amount else ", as was expected at this table"
    else:
        is_win = seat.outcome == Outcome.WIN
        why = "a win with no deal counts as a draw" if is_win else "it drew"
        if change.amount:
            why += f", which is {'more' if change.amount > 0 else 'less'} than was expected of it"
        elif is_win:
            why += ", but a win never lowers a rating"
    if change.amount and change.is_new_version:
        why += ". A new version moves it faster"
    return why
