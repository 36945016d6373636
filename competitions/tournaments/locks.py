from competitions.tournaments.models import Tournament


def lock_tournament(tournament_id: int) -> Tournament:
    """Lock the tournament's row and return it afresh. Take this lock before any other."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
