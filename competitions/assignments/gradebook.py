"""What each student did in an assignment, and when. It is for the organiser alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from competitions.assignments.models import Assignment, Step, Work
from competitions.assignments.roles import enrol
from competitions.tournaments.draw.standings import Standing
from competitions.tournaments.results import Results
from matches.models import Seat, SeatQuerySet


class Done(NamedTuple):
    at: datetime
    is_late: bool
    is_after_reveal: bool = False
    """Whether the student could read the other role's brief by then."""


@dataclass(frozen=True)
class Row:
    work: Work
    name: str
    role: str
    own: Sequence[Seat]
    """Their seats in person, oldest first. The first one counts."""
    given_up: int
    """The negotiations that they left before that one. Those have no result."""
    practice: Sequence[Seat]
    in_tournament: Sequence[Seat]
    standing: Standing | None

    @property
    def negotiated(self) -> Done | None:
        return self._done(self.own[0].match.ended_at if self.own else None)

    @property
    def coached(self) -> Done | None:
        return self._done(self.practice[0].match.ended_at if self.practice else None)

    @property
    def handed_in(self) -> Done | None:
        return self._done(self.work.handed_in_at)

    @property
    def has_deleted_agent(self) -> bool:
        return bool(self.work.handed_in_at and not self.work.handed_in)

    @property
    def reflected(self) -> Done | None:
        """When the reflection was first saved. It may be about the tournament, so is never late."""
        at = self.work.first_reflected_at if self.work.reflection else None
        return Done(at, is_late=False) if at else None

    @property
    def agent_name(self) -> str:
        return self.in_tournament[-1].name if self.in_tournament else ""

    @property
    def deals(self) -> int:
        return sum(bool(seat.match.agreed) for seat in self.in_tournament)

    @property
    def mean_points(self) -> float | None:
        return _mean([seat.score for seat in self.in_tournament])

    @property
    def mean_share(self) -> float | None:
        return _mean([seat.share for seat in self.in_tournament])

    @property
    def score(self) -> float:
        return sum(seat.aim for seat in self.in_tournament)

    def _done(self, at: datetime | None) -> Done | None:
        if not at:
            return None
        assignment = self.work.assignment
        return Done(at, at > assignment.due_at, at > (assignment.revealed_at or at))


def gradebook(assignment: Assignment) -> list[Row]:
    """Return a row for each student of the club, by name."""
    enrol(assignment)
    works = assignment.works.of_members().select_related("agent").prefetch_related("hand_in")
    names = dict(assignment.club.members.values_list("coach", "name"))
    roles = assignment.scenario.roles if assignment.scenario else ()
    for_steps = Seat.objects.filter(match__in_assignment__work__assignment=assignment)
    in_person = for_steps.filter(match__in_assignment__step=Step.NEGOTIATE)
    own = _by_coach(in_person)
    given_up = Counter(
        coach
        for coach, match in in_person.filter(has_left=True).values_list("coach", "match")
        if not own[coach] or match < own[coach][0].match_id
    )
    practice = _by_coach(for_steps.filter(match__in_assignment__step=Step.COACH))
    in_tournament = _by_coach(
        Seat.objects.filter(match__in_tournament__tournament=assignment.tournament_id or 0)
    )
    standings = _standings(assignment)
    rows = [
        Row(
            work,
            names.get(work.coach_id, ""),
            "" if work.seat is None else roles[work.seat].name,
            own[work.coach_id],
            given_up[work.coach_id],
            practice[work.coach_id],
            in_tournament[work.coach_id],
            standings.get(work.coach_id),
        )
        for work in works
    ]
    return sorted(rows, key=lambda row: row.name.casefold())


def _by_coach(seats: SeatQuerySet) -> dict[int | None, list[Seat]]:
    finished = (
        seats.finished().select_related("match", "agent").defer("match__setup").order_by("match")
    )
    found = defaultdict(list)
    for seat in finished:
        found[seat.owner_id].append(seat)
    return found


def _standings(assignment: Assignment) -> dict[int | None, Standing]:
    if not assignment.tournament:
        return {}
    results = Results(assignment.tournament)
    played = ((results.entries[row.number].agent, row) for row in results.standings if row.played)
    return {agent.owner_id: row for agent, row in played if agent}


def _mean(figures: Sequence[float | None]) -> float | None:
    known = [each for each in figures if each is not None]
    return fmean(known) if known else None
