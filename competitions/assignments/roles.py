"""Giving each of a club's students their work, and a role that never changes."""

from collections import Counter

from django.db import transaction

from accounts.locks import lock_for_share
from accounts.models import Coach
from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Assignment, Casting, Work
from referee.bargaining.scenario import SEATS


def enrol(assignment: Assignment) -> None:
    """Give work to the members who have none. It only reads, unless someone has joined."""
    if not _newcomers(assignment):
        return
    with transaction.atomic():
        assignment = lock_assignment(assignment)
        newcomers = _newcomers(assignment)
        still_here = lock_for_share(Coach, newcomers)
        newcomers = [each for each in newcomers if each in still_here]
        seats = _cast(assignment, newcomers) if assignment.has_roles else {}
        Work.objects.bulk_create(
            Work(assignment=assignment, coach_id=each, seat=seats.get(each)) for each in newcomers
        )


def recast(assignment: Assignment) -> None:
    """Give students their roles in the assignment's new case. Call `lock_assignment` first."""
    works = list(assignment.works.all())
    coaches = sorted(lock_for_share(Coach, [work.coach_id for work in works]))
    seats = _cast(assignment, coaches) if assignment.has_roles else {}
    for work in works:
        work.seat = seats.get(work.coach_id)
    Work.objects.bulk_update(works, ["seat"])


def work_of(assignment: Assignment, coach_id: int | None) -> Work | None:
    """Return the coach's work, or None if they are not a student of its club."""
    enrol(assignment)
    return assignment.works.of_members().filter(coach=coach_id or 0).first()


def _newcomers(assignment: Assignment) -> list[int]:
    club = assignment.club
    students = club.members.filter(coach__closed_at=None).exclude(coach=club.organiser_id)
    new = students.exclude(coach__in=assignment.works.values("coach"))
    return list(new.values_list("coach", flat=True))


def _cast(assignment: Assignment, coaches: list[int]) -> dict[int, int]:
    """Return seats by coach. One who has had no role in this case or a copy takes the scarcer."""
    version = assignment.case_version
    assert version
    own = dict(version.case.castings.values_list("coach", "seat"))
    in_copies = Casting.objects.filter(case__in=version.cases_alike()).order_by("pk")
    seats = dict(in_copies.values_list("coach", "seat")) | own
    present = assignment.club.members.filter(coach__closed_at=None).values_list("coach", flat=True)
    taken = Counter(seats[coach] for coach in present if coach in seats)
    for coach in coaches:
        if coach not in seats:
            seat = seats[coach] = min(SEATS, key=lambda each: taken[each])
            taken[seat] += 1
        if coach not in own:
            version.case.castings.create(coach_id=coach, seat=seats[coach])
    return seats
