"""The gradebook, for the organiser alone."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from competitions.assignments.gradebook import gradebook
from competitions.assignments.gradebook_csv import gradebook_csv
from competitions.assignments.models import Assignment


@never_cache
@login_required
def gradebook_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = _own_or_404(request, assignment_id)
    context = {"assignment": assignment, "game": assignment.game, "rows": gradebook(assignment)}
    return render(request, "assignments/gradebook.html", context)


@never_cache
@login_required
def download(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = _own_or_404(request, assignment_id)
    content = gradebook_csv(assignment, gradebook(assignment), request.build_absolute_uri)
    name = f"{slugify(assignment.title, allow_unicode=True) or 'assignment'}-gradebook.csv"
    headers = {"Content-Disposition": str(content_disposition_header(True, name))}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def _own_or_404(request: HttpRequest, assignment_id: int) -> Assignment:
    return get_object_or_404(Assignment, pk=assignment_id, club__organiser=request.user.pk)
