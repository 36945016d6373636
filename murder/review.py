"""The review of a finished Murder match: its remarks, and the one on which it turned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from murder.hindsight import Hindsight
from murder.remarks import remarks_on
from referee.events import Event
from referee.phrases import counted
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
from referee.views import first

LESSONS = {
    "costly_pass": Slip("Lost points by passing", "Never pass."),
    "never_investigated": Slip(
        "Never used its investigation", "As the detective, investigate on my first turn."
    ),
    "ignored_finding": Slip(
        "Voted against its own finding",
        "As the detective, vote for a murderer I have found, and never for a player I cleared.",
    ),
}

# From the strongest evidence to the weakest.
SETBACKS = ("ignored_finding", "better_vote", "costly_pass", "never_investigated")
VOTES = ("wrong_vote", "skipped", "right_vote")
"""A round has few other choices, so its last vote is the next best place to look."""
# By kind of remark, the award that the round must have paid for the move to have mattered.
GAINS = {
    "deciding_vote": "won",
    "found_murderer": "found",
    "saved": "saves",
    "killed": "kills",
    "right_vote": "right_vote",
}


def review(events: Sequence[Event], seat: Seat, names: Names) -> Review:
    rounds = Hindsight.of_each_round(events, seat, names)
    noted = [(played, _remarks(played, len(rounds))) for played in rounds]
    remarks = tuple(remark for _, each in noted for remark in each)
    if not chosen_moves(events, seat):
        return never_moved(remarks, names[seat], was_asked=True)

    scores = first(events, "result")["scores"]
    rival = max((s for s in range(len(names)) if s != seat), key=scores.__getitem__)
    lead = scores[seat] - scores[rival]
    # The round that did most to put it ahead of its nearest rival, or behind the leader.
    pivot = max if lead > 0 else min
    played, own = pivot(noted, key=lambda pair: pair[0].lead_over(rival))
    defaults = default_steps(events, seat)
    chosen = [remark for remark in own if remark.step not in defaults]
    point = next(_turning_points(played, chosen, has_won=lead > 0), None)

    suggestion = lesson_line([point, *remarks], LESSONS)
    story = point.text if point else "No one move of its own can be shown to have decided that."
    return Review(remarks, point, f"{_margin(names[seat], names[rival], lead)} {story}", suggestion)


def _remarks(played: Hindsight, rounds: int) -> tuple[Remark, ...]:
    when = f"In round {played.closing['round']}, " if rounds > 1 else ""
    dated = (replace(remark, text=when + remark.text) for remark in remarks_on(played))
    return in_order(dated, played.events, played.seat)


def _turning_points(
    played: Hindsight, remarks: Sequence[Remark], *, has_won: bool
) -> Iterator[Remark]:
    paid = played.closing["awards"][played.seat]
    kinds = [kind for kind, award in GAINS.items() if award in paid] if has_won else SETBACKS
    return (
        remark for kind in (*kinds, *VOTES) for remark in reversed(remarks) if remark.kind == kind
    )


def _margin(name: str, rival: str, lead: int) -> str:
    if lead == 0:
        return f"{name} finished level with {rival}."
    side = "ahead of" if lead > 0 else "behind"
    return f"{name} finished {counted(abs(lead), 'point')} {side} {rival}."
