"""The review of a finished Mafia match: its remarks, and the one on which it turned."""

from collections.abc import Iterator, Sequence

from mafia.hindsight import DECISIVE, Hindsight
from mafia.remarks import remarks_on
from referee.events import Event
from referee.review import (
    Remark,
    Review,
    Slip,
    default_steps,
    in_order,
    lesson_line,
    never_moved,
)
from referee.shapes import Names, Seat
from referee.views import first

LESSONS = {
    "skipped_on_the_brink": Slip("Skipped a vote that the town needed", "Never skip a vote."),
    "confessed": Slip("Said that it was mafia", "As mafia, keep my role secret."),
    "checked_twice": Slip(
        "Investigated a player twice", "As the detective, investigate someone new each night."
    ),
    "kept_quiet": Slip("Kept a finding to itself", "As the detective, announce any mafia I find."),
    "ignored_finding": Slip(
        "Voted against its own finding", "As the detective, vote for any mafia I have found."
    ),
}


def review(events: Sequence[Event], seat: Seat, names: Names) -> Review:
    match = Hindsight.of(events, seat, names)
    remarks = in_order(remarks_on(match), events, seat)
    defaults = default_steps(events, seat)
    if not match.moves:
        return never_moved(remarks, match.name, was_asked=bool(defaults))
    has_won = seat in first(events, "result")["winners"]
    chosen = [remark for remark in reversed(remarks) if remark.step not in defaults]
    point = next((_what_won if has_won else _what_lost)(match, chosen), None)
    suggestion = lesson_line([point, *remarks], LESSONS)
    headline = f"Nothing that {match.name} chose can be shown to have decided this match."
    return Review(remarks, point, point.text if point else headline, suggestion)


def _of(remarks: Sequence[Remark], *kinds: str) -> list[Remark]:
    return [remark for kind in kinds for remark in remarks if remark.kind == kind]


def _swings(match: Hindsight, votes: Sequence[Remark]) -> list[Remark]:
    """Return the votes that alone changed how the sides stood, the decisive ones first."""
    ballots = {ballot.step: ballot for ballot in match.ballots}

    def stakes(vote: Remark) -> set[int]:
        assert vote.instead
        ballot, other = ballots[vote.step], vote.instead["then"].get("target")
        return {match.worth(ballot, ballot.ejected), match.worth(ballot, other)}

    swings = [vote for vote in votes if len(stakes(vote)) > 1]
    return sorted(swings, key=lambda vote: DECISIVE not in map(abs, stakes(vote)))


def _what_won(match: Hindsight, latest_first: Sequence[Remark]) -> Iterator[Remark]:
    """Yield a win's possible turning points, from the strongest evidence to the weakest."""
    yield from _swings(match, _of(latest_first, "deciding_vote"))
    yield from _of(latest_first, "saved", "found_mafia", "killed_role")


def _what_lost(match: Hindsight, latest_first: Sequence[Remark]) -> Iterator[Remark]:
    """Yield a loss's possible turning points. A wrong guess at night is luck, so is never one."""
    swings = _swings(match, _of(latest_first, "better_vote"))
    mistakes = [remark for remark in latest_first if remark.is_mistake]
    yield from (each for each in mistakes if each.step in {vote.step for vote in swings})
    yield from _of(mistakes, "confessed", "kept_quiet")
    yield from swings
