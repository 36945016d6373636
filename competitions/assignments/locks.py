from clubs.locks import lock_club
from competitions.assignments.models import Assignment


def lock_assignment(assignment: Assignment) -> Assignment:
    """Lock the club, whose assignments share roles, and reload the assignment. Do this first."""
    lock_club(assignment.club_id)
    return Assignment.objects.get(pk=assignment.pk)
