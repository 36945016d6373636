"""The review of a finished Deal: its remarks, and the one on which it turned."""

from collections.abc import Sequence

from deal.hindsight import Hindsight
from deal.pile import PILE_WORTH
from deal.remarks import remarks_on
from deal.rules import MOST_WALK_AWAY
from referee.events import Event
from referee.review import (
    Remark,
    Review,
    Slip,
    chosen_moves,
    in_order,
    lesson_line,
    never_moved,
)
from referee.shapes import Names, Seat

GOOD_SHARE = PILE_WORTH // 2 + 1
_FLOOR = "Never accept a deal worth less than {n} to me."
_CONTENT = "Accept any offer worth {n} or more."

LESSONS = {
    "below_walk_away": Slip("Accepted less than its walk-away", _FLOOR.format(n=GOOD_SHARE)),
    "asked_below_walk_away": Slip(
        "Asked for less than its walk-away",
        f"Never ask for less than {MOST_WALK_AWAY + 1} points.",
    ),
    "last_move_proposal": Slip(
        "Proposed on move 8",
        "On move 8, accept if the offer beats my walk-away value, or else walk.",
    ),
    "refused_everything": Slip("Turned down all that it wanted", _CONTENT.format(n=PILE_WORTH)),
    "walked_from_more": Slip("Walked away from a good offer", _CONTENT.format(n=GOOD_SHARE)),
}


def review(events: Sequence[Event], seat: Seat, names: Names) -> Review:
    match = Hindsight.of(events, seat, names)
    remarks = in_order(remarks_on(match), events, seat)
    if not chosen_moves(events, seat):
        return never_moved(remarks, match.name, was_asked=bool(match.own_moves))
    point = _turning_point(match, remarks)
    return Review(remarks, point, point.text, lesson_line([point, *remarks], LESSONS))


def _turning_point(match: Hindsight, remarks: Sequence[Remark]) -> Remark:
    closing = next(remark for remark in remarks if remark.kind == "closing")
    if match.final.standing > 0:
        return closing
    # A move that needs the other side's consent proves nothing about the result.
    sure = [
        (r, match.claimed(r.instead)) for r in remarks if r.instead and "reply" not in r.instead
    ]
    costly = [
        ((score.standing > match.final.standing, r.is_mistake, score.standing, r.step), r)
        for r, score in sure
        if score.standing > match.final.standing or (r.is_mistake and score.ours > match.final.ours)
    ]
    return max(costly, key=lambda pair: pair[0])[1] if costly else closing
