"""What only the club's organiser may do."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.allowance import AllowanceSpent
from accounts.coaches import signed_in
from calls.budget import BudgetSpent
from clubs.organising import may_organise, own_club_or_404
from competitions.assignments import closing, organising
from competitions.assignments.forms import AssignmentForm
from competitions.assignments.views.access import own_or_404
from competitions.assignments.views.context import organiser_context
from matches.match_request import CannotStart
from matches.parameters import int_from_query


@never_cache
@login_required
def new(request: HttpRequest, club_id: int) -> HttpResponse:
    club, case_id = own_club_or_404(request, club_id), int_from_query(request, "case")
    form = AssignmentForm(signed_in(request), request.POST or None, club)
    for key, subject in form.subjects.items():
        if subject.version and subject.version.case_id == case_id:
            form.initial["subject"] = key
    return _handle_form(request, form)


@never_cache
@login_required
def edit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    form = AssignmentForm(signed_in(request), request.POST or None, assignment.club, assignment)
    return _handle_form(request, form)


def _handle_form(request: HttpRequest, form: AssignmentForm) -> HttpResponse:
    if form.is_valid() and may_organise(request, form) and (assignment := form.save()):
        return redirect(assignment)
    return render(request, "assignments/form.html", {"form": form})


@never_cache
@login_required
def play_now(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    if request.method == "POST":
        try:
            closing.play_now(assignment)
        except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
            messages.info(request, f"It has not started. {refusal}")
    elif assignment.has_agents and not assignment.has_started:
        context = organiser_context(assignment, is_now=True) | {"assignment": assignment}
        return render(request, "assignments/play.html", context)
    return redirect(assignment)


@login_required
def reveal(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    if request.method == "POST":
        organising.reveal(assignment)
    elif assignment.may_reveal:
        return render(request, "assignments/reveal.html", {"assignment": assignment})
    return redirect(assignment)


@login_required
def delete(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = own_or_404(request, assignment_id)
    if request.method != "POST":
        return render(request, "assignments/delete.html", {"assignment": assignment})
    organising.delete(assignment)
    messages.success(request, f"{assignment.title} is deleted.")
    return redirect(assignment.club)
