from competitions.tournaments.models import Tournament


def lock_tournament(tournament_id: int) -> Tournament:
    """As it is now. Call it in a transaction, before any other lock."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
