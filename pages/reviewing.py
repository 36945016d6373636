"""One seat's review, laid over the lines of a replay."""

from typing import Any

from coaching.reviews import own_breaches, review_of
from matches.access import MatchAccess
from matches.models import Seat
from matches.transcript import move_anchor
from pages.telling import Line
from referee.review import Review


def reviewed(
    sight: MatchAccess, seat: int, lines: list[Line], *, with_remarks: bool
) -> dict[str, Any]:
    """Marks the lines that the review speaks of, and gives what `_review.html` needs."""
    review = review_of(sight, seat)
    turn = review.turning_point
    turning_anchor = move_anchor(turn.step, turn.seat) if turn else ""
    moves = {line.anchor: line for line in lines if line.anchor}
    if turning_anchor in moves:
        moves[turning_anchor].is_turning_point = True
    for remark in review.remarks if with_remarks else ():
        moves[move_anchor(remark.step, remark.seat)].remarks.append(remark)
    context: dict[str, Any] = {
        "review": review,
        "reviewed_name": sight.names[seat],
        "turning_anchor": turning_anchor,
        # A night move is not in every view.
        "turning_query": "" if turning_anchor in moves else f"?view={seat}",
    }
    if sight.own_seat and sight.own_seat.number == seat:
        context |= _for_the_owner(sight, sight.own_seat, review)
    return context


def _for_the_owner(access: MatchAccess, own: Seat, review: Review) -> dict[str, Any]:
    return {
        "is_own_review": True,
        "breaches": [(each, move_anchor(each.step, own.number)) for each in own_breaches(access)],
        "suggestion": "" if review.suggestion in own.texts.playbooks else review.suggestion,
        "mistakes": [
            (remark, move_anchor(remark.step, own.number))
            for remark in review.remarks
            if remark.is_mistake and remark.seat == own.number and remark != review.turning_point
        ],
    }
