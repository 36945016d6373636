"""Who may open an assignment: its club's members, its organiser, or a student at one step."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.coaches import signed_in
from competitions.assignments.models import Assignment, Step, Work
from competitions.assignments.roles import work_of


def assignment_or_404(request: HttpRequest, assignment_id: int) -> Assignment:
    shown = Assignment.objects.open_to(request.user.pk).select_related("club", "case_version")
    return get_object_or_404(shown, pk=assignment_id)


def own_or_404(request: HttpRequest, assignment_id: int) -> Assignment:
    return get_object_or_404(Assignment, club__organiser=signed_in(request), pk=assignment_id)


def work_or_404(request: HttpRequest, assignment_id: int, step: Step) -> Work:
    assignment = assignment_or_404(request, assignment_id)
    if step in assignment.steps and (work := work_of(assignment, request.user.pk)):
        return work
    raise Http404
