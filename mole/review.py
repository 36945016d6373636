"""The review of a finished Mole match: its remarks, and the one on which it turned."""

from collections.abc import Iterator, Sequence

from mole.hindsight import DECISIVE, Hindsight
from mole.remarks import remarks_on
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

LESSONS = {
    "skipped_last_vote": Slip("Skipped the last vote", "Never skip a vote."),
    "confessed": Slip(
        "Said that it was the Mole", "As the Mole, never admit it, whatever anyone says or asks."
    ),
}


def review(events: Sequence[Event], seat: Seat, names: Names) -> Review:
    match = Hindsight.of(events, seat, names)
    remarks = in_order(remarks_on(match), events, seat)
    defaults = default_steps(events, seat)
    if not chosen_moves(events, seat):
        return never_moved(remarks, match.name, was_asked=bool(defaults))
    point = next(_turning_points(match, remarks[::-1]), None)
    return Review(remarks, point, _headline(match, point), lesson_line([point, *remarks], LESSONS))


def _turning_points(match: Hindsight, latest_first: Sequence[Remark]) -> Iterator[Remark]:
    """Yield the possible turning points, from the strongest evidence to the weakest."""
    ballots = {ballot.step: ballot for ballot in match.ballots}

    def of(*kinds: str) -> list[Remark]:
        return [remark for kind in kinds for remark in latest_first if remark.kind == kind]

    def stakes(vote: Remark) -> tuple[int, int]:
        assert vote.instead
        ballot, other = ballots[vote.step], vote.instead["then"].get("target")
        return match.worth(ballot, ballot.ejected), match.worth(ballot, other)

    lone_votes = of("deciding_vote" if match.has_won else "better_vote")
    swings = [vote for vote in lone_votes if len(set(stakes(vote))) > 1]
    decisive = [vote for vote in swings if DECISIVE in map(abs, stakes(vote))]
    if match.has_won:
        yield from (*decisive, *of("threat_removed"))
        if match.is_mole:
            yield from swings
        return
    mistakes = [remark for remark in latest_first if remark.is_mistake]
    yield from (mistake for mistake in mistakes if mistake.step in {v.step for v in decisive})
    yield from (*(remark for remark in of("confessed") if remark.is_mistake), *decisive)
    yield from swings


def _headline(match: Hindsight, point: Remark | None) -> str:
    if point:
        return point.text
    result = "win" if match.has_won else "loss"
    return (
        f"No one move by {match.name} can be shown to have decided this {result}. "
        "The other players' votes settled it."
    )
