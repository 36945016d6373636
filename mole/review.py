"""The review of a finished Mole match: which remark is the turning point, and what to try next."""

from collections.abc import Iterator, Sequence

from mole.hindsight import DECISIVE, Hindsight
from mole.remarks import remarks_on
from referee.events import Event
from referee.review import (
    Lesson,
    Remark,
    Review,
    chosen_moves,
    default_steps,
    in_order,
    lesson_line,
    never_moved,
)
from referee.shapes import Names, Seat
from referee.views import of_kind

_VOTE = "Never skip a vote."

LESSONS = {
    "skipped_last_vote": Lesson("Skipped the last vote", _VOTE),
    "confessed": Lesson(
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
    suggestion = lesson_line([point, *remarks], LESSONS)
    if not suggestion and not match.has_won and not (point and point.step in defaults):
        suggestion = _as_mole(match) if match.is_mole else _as_crew(match, point)
    return Review(remarks, point, _headline(match, point), suggestion)


def _turning_points(match: Hindsight, latest_first: Sequence[Remark]) -> Iterator[Remark]:
    """Candidates, from the strongest evidence to the weakest."""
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
        yield from (*decisive, *of("named_mole_first", "threat_removed"))
        if match.is_mole:
            yield from (*swings, *of("suspicion_fell"))
        return
    mistakes = [remark for remark in latest_first if remark.is_mistake]
    yield from (mistake for mistake in mistakes if mistake.step in {v.step for v in decisive})
    yield from (*(remark for remark in of("confessed") if remark.is_mistake), *decisive)
    last = match.ballots[-1] if match.ballots else None
    if last and last.ejected == match.seat:
        yield from (rise for rise in of("suspicion_rose") if rise.step >= last.speeches[0].step)
    yield from swings


def _headline(match: Hindsight, point: Remark | None) -> str:
    if point and point.kind == "suspicion_rose":
        return f"{point.text} The table ejected {match.name} that day."
    if point:
        return point.text
    result = "win" if match.has_won else "loss"
    return (
        f"No one move by {match.name} can be shown to have decided this {result}. "
        "The other players' votes settled it."
    )


def _as_crew(match: Hindsight, point: Remark | None) -> str:
    """A line that would have pointed at this Mole, or kept the table off the agent."""
    if not match.ballots:
        return ""
    last = match.ballots[-1]
    ballot = next((each for each in match.ballots if point and each.step == point.step), last)
    if ballot.ejected == match.seat and not match.named_by(match.seat, ballot.step):
        return "Name a suspect in every round."
    if ballot.choices[match.seat] == match.mole:
        return "When I suspect someone, give one reason and ask the others to vote with me."
    if not match.named_by(match.mole, ballot.step):
        return "Suspect the quietest player."
    *_, night = (e for e in of_kind(match.events, "disabled") if e.step < ballot.step)
    if match.mole in match.named_by(night["target"], ballot.step):
        return "Suspect whoever the disabled player had accused."
    if ballot.ejected == match.seat:
        return "If I am accused, answer once, and vote for the other leading suspect."
    is_skip = ballot.choices[match.seat] is None
    if is_skip and ballot.step not in default_steps(match.events, match.seat):
        return _VOTE
    return "Before I vote with the table, ask who started the accusation, and on what evidence."


def _as_mole(match: Hindsight) -> str:
    """A line against the tell that this Mole showed."""
    caught = match.ballots[-1]
    if not match.named_by(match.seat, caught.step):
        return "As the Mole, name a suspect in every round."
    nights = [move for move in chosen_moves(match.events, match.seat) if move.kind == "disable"]
    if nights and match.seat in match.named_by(nights[-1]["target"], nights[-1].step):
        return "As the Mole, never disable anyone who accused me."
    return "As the Mole, vote with the majority."
