"""Revealing an assignment's case, and deleting an assignment."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from competitions.assignments.locks import lock_assignment
from competitions.assignments.models import Assignment
from competitions.tournaments.locks import lock_tournament
from competitions.tournaments.rounds import end_early
from matches import confidential
from matches.models import Match


@transaction.atomic
def reveal(assignment: Assignment) -> None:
    assignment = lock_assignment(assignment)
    if not assignment.may_reveal:
        return
    assignment.change(revealed_at=timezone.now())
    played = Q(in_assignment__work__assignment=assignment)
    if assignment.tournament_id:
        # Locked first, so that no round begins between the two changes.
        lock_tournament(assignment.tournament_id).change(is_confidential=False)
        played |= Q(in_tournament__tournament=assignment.tournament_id)
    confidential.reveal(Match.objects.filter(played))


@transaction.atomic
def delete(assignment: Assignment) -> None:
    """Delete an assignment and its students' work. Its matches stay, as secret as they were."""
    assignment = lock_assignment(assignment)
    if assignment.tournament_id:
        end_early(assignment.tournament_id, "Its assignment was deleted.")
    assignment.delete()
