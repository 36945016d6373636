from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from competitions.assignments.roles import work_of
from competitions.assignments.views.access import assignment_or_404
from competitions.assignments.views.context import organiser_context, student_context
from matches.person_form import PersonForm


@never_cache
@login_required
def assignment_page(
    request: HttpRequest, assignment_id: int, form: PersonForm | None = None
) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    if assignment.is_run_by(request.user.pk):
        context = organiser_context(assignment)
    elif work := work_of(assignment, request.user.pk):
        context = student_context(request, work, form)
    else:
        raise Http404
    return render(request, "assignments/assignment.html", context | {"assignment": assignment})
