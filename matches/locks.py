from matches.models import Match


def lock_match(match_id: int) -> None:
    """Lock the match's row, as a lease's holder does to write. See the manual's lock order."""
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).exists()
