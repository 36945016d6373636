"""The gradebook, for the organiser alone."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from clubs.attachments import attachment
from competitions.assignments.gradebook import gradebook
from competitions.assignments.gradebook_csv import gradebook_csv
from competitions.assignments.views.access import own_or_404


@never_cache
@login_required
def gradebook_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    context = {"assignment": assignment, "game": assignment.game, "rows": gradebook(assignment)}
    return render(request, "assignments/gradebook.html", context)


@never_cache
@login_required
def download(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    content = gradebook_csv(assignment, gradebook(assignment), request.build_absolute_uri)
    return attachment(content, assignment.title, "-gradebook.csv", untitled="assignment")
