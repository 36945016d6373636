"""Exporting and erasing the assignments that a coach set, and their work in others."""

from accounts.models import Coach
from competitions.assignments import organising
from competitions.assignments.models import Assignment, Work
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    """Export nothing of a case for a student, and nothing of the students for an organiser."""
    own = Assignment.objects.filter(club__organiser=coach).values(
        "id",
        "club__name",
        "title",
        "instructions",
        "game_key",
        "case_version__case",
        "case_version__number",
        "steps",
        "is_blind",
        "ranking",
        "due_at",
        "time_zone",
        "revealed_at",
        "tournament",
    )
    works = coach.works.select_related("assignment", "agent").prefetch_related("hand_in")
    return {
        "assignments_set": list(own),
        "assignment_work": list(map(_export_work, works)),
        "case_roles": list(coach.castings.values("case", "seat")),
    }


def _export_work(work: Work) -> JsonObject:
    return {
        "assignment": work.assignment.title,
        "seat": work.seat,
        "matches": list(work.matches.values("match", "step")),
        "hand_in": {version.text: version.body for version in work.handed_in},
        "handed_in_at": work.handed_in_at,
        "reflection": work.reflection,
        "first_reflected_at": work.first_reflected_at,
        "reflected_at": work.reflected_at,
    }


def forget(coach: Coach) -> None:
    """Delete the assignments that the coach set, since nobody else may read their hand-ins."""
    for assignment in Assignment.objects.filter(club__organiser=coach):
        organising.delete(assignment)
