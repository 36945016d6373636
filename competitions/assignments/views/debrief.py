"""An assignment's debrief: its students' own negotiations, and its tournament."""

from django.contrib.auth.decorators import login_required
from django.db.models import Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from competitions.assignments.models import Assignment, AssignmentMatch, Step
from competitions.assignments.views.access import assignment_or_404
from competitions.tournaments.views.debrief import render_debrief
from matches.models import Match, MatchQuerySet


@never_cache
@login_required
def debrief(request: HttpRequest, assignment_id: int, on_screen: bool = False) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    if not (assignment.has_open_debrief or assignment.is_run_by(request.user.pk)):
        raise Http404
    context = {"event": assignment, "is_confidential": assignment.is_confidential}
    matches = _counted(assignment)
    return render_debrief(request, assignment.game, matches, context, on_screen=on_screen)


def _counted(assignment: Assignment) -> MatchQuerySet:
    """Return the tournament's matches, and each student's first negotiation.

    A student who tries again, or ends after the reveal, already knows the other side.
    """
    own = AssignmentMatch.objects.filter(
        work__assignment=assignment, step=Step.NEGOTIATE, match__status=Match.Status.FINISHED
    )
    if assignment.revealed_at and assignment.has_roles:
        own = own.filter(match__ended_at__lte=assignment.revealed_at)
    first = own.values("work").annotate(first=Min("match")).values("first")
    played = Match.objects.filter(in_tournament__tournament=assignment.tournament_id or 0)
    return Match.objects.filter(Q(pk__in=first) | Q(pk__in=played.values("pk")))
