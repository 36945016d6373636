"""The review of a finished Trust match: its remarks, and the one on which it turned."""

from collections.abc import Sequence

from referee.events import Event
from referee.review import (
    Remark,
    Review,
    Slip,
    chosen_moves,
    default_steps,
    in_order,
    lesson_line,
    never_moved,
)
from referee.shapes import Names, Seat
from trust.history import History
from trust.remarks import Hindsight, remarks_on

_VOTE = "Vote for my strongest rival."

LESSONS = {
    "ignored_record": Slip(
        "Trusted a player with a hostile record",
        "Never cooperate with a player who has betrayed or attacked me.",
    ),
    "skipped_in_danger": Slip("Skipped a vote that put it out", _VOTE),
    "idle_finish": Slip("Delayed in the last round without the lead", "Attack after round 11."),
}
_STRONGEST_EVIDENCE_FIRST = (
    "took_lead",
    "skipped_in_danger",
    "better_vote",
    "voted_out",
    "winning_move",
    "missed_points",
)


def review(events: Sequence[Event], seat: Seat, names: Names) -> Review:
    match = Hindsight(History.of(events), seat, names)
    remarks = in_order(remarks_on(match), events, seat)
    if not chosen_moves(events, seat):
        return never_moved(remarks, match.name, was_asked=True)
    defaults = default_steps(events, seat)
    chosen = [remark for remark in remarks if remark.step not in defaults]
    point = next((r for kind in _STRONGEST_EVIDENCE_FIRST for r in chosen if r.kind == kind), None)
    suggestion = lesson_line([point, *remarks], LESSONS)
    return Review(remarks, point, _headline(match, point), suggestion)


def _headline(match: Hindsight, point: Remark | None) -> str:
    text = point.text if point else f"No one move by {match.name} can be shown to have decided it."
    out = match.past.out.get(match.seat)
    if not out or (point and point.step == out.step):
        return text
    how = "voted out" if out["why"] == "vote" else "removed for missing three rounds"
    return f"{text} It was {how} after round {out['round']}."
