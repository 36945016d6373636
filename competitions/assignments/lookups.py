"""The assignments that a coach or a match is part of."""

from datetime import timedelta

from django.utils import timezone

from competitions.assignments.models import Assignment, Step, Work
from competitions.assignments.roles import work_of
from matches.models import Match
from matches.parameters import parse_int

RESULTS_ARE_NEWS = timedelta(days=7)
FORGOTTEN_AFTER = timedelta(days=30)


def assignment_of(match: Match, coach_id: int | None) -> Assignment | None:
    """Return the assignment that the match was played for, if the coach is in its club."""
    if not coach_id:
        return None
    shown = Assignment.objects.open_to(coach_id)
    if match.kind == Match.Kind.TOURNAMENT:
        return shown.filter(tournament__matches__match=match).first()
    return shown.filter(works__matches__match=match).first() if match.club_id else None


def work_named(sent: str, coach_id: int | None) -> Work | None:
    """Return the coach's work in the assignment whose id a form or a link sent."""
    shown = Assignment.objects.open_to(coach_id)
    assignment = shown.filter(pk=parse_int(sent) or 0).first() if sent else None
    return work_of(assignment, coach_id) if assignment else None


def current_assignments(coach_id: int) -> list[Assignment]:
    """Return the dashboard's assignments: not yet due, lately played, or with something to do."""
    now = timezone.now()
    shown = Assignment.objects.open_to(coach_id).select_related("club", "tournament")
    reflected = Work.objects.filter(coach=coach_id, reflected_at__isnull=False)
    done = set(reflected.values_list("assignment", flat=True))

    def is_current(assignment: Assignment) -> bool:
        if assignment.is_run_by(coach_id):
            return not assignment.is_due or bool(assignment.why_not_started)
        owes_reflection = Step.REFLECT in assignment.steps and assignment.pk not in done
        return owes_reflection or assignment.due_at > now - RESULTS_ARE_NEWS

    return list(filter(is_current, shown.filter(due_at__gt=now - FORGOTTEN_AFTER)))
