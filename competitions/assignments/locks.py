from clubs.models import Club
from competitions.assignments.models import Assignment


def lock_club(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_assignment(assignment: Assignment) -> Assignment:
    """Lock its club, whose assignments share roles, and return it afresh. Take this lock first."""
    lock_club(assignment.club_id)
    return Assignment.objects.get(pk=assignment.pk)
