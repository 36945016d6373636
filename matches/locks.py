from matches.models import Match


def lock_match(match_id: int) -> None:
    """Lock the row that a lease guards. docs/developers/architecture.md gives the order."""
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).values("pk").first()
