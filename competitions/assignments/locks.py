from clubs.locks import lock_club
from competitions.assignments.models import Assignment


def lock_assignment(assignment: Assignment) -> Assignment:
    """Lock its club, whose assignments share roles, and return it afresh. Take this lock first."""
    lock_club(assignment.club_id)
    return Assignment.objects.get(pk=assignment.pk)
