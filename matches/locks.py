from matches.models import Match


def lock_match(match_id: int) -> None:
    """The row that a lease's holder also takes to write. docs/architecture.md gives the order."""
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).values("pk").first()
