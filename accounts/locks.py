"""Row locks, for use in a transaction. docs/developers/architecture.md gives their order."""

from collections.abc import Iterable

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import IntegrityError, connection
from django.db.models import Model

from accounts.models import Coach


class Closed(Exception):
    """The account or agent was deleted while the request or task was running."""


# What a view meets when rows that it has read are erased under it.
ROWS_GONE = (Closed, IntegrityError, ObjectDoesNotExist, LookupError)


def lock_coach(coach_id: int) -> Coach:
    """Lock the coach's row and return it afresh. Raises Closed."""
    if locked := lock_coaches([coach_id]):
        return locked[0]
    raise Closed


def lock_coaches(ids: Iterable[int]) -> list[Coach]:
    """Lock the coaches in order of id, and return afresh those that are not deleted."""
    locked = Coach.objects.select_for_update(no_key=True).filter(pk__in=list(ids), closed_at=None)
    return list(locked.order_by("pk"))


def lock_signed_in(coach: Coach) -> Coach:
    """Do as `lock_coach`, but raise PermissionDenied if the request's sign-in has ended."""
    locked = lock_coach(coach.pk)
    if locked.password != coach.password:
        raise PermissionDenied
    return locked


def lock_for_share(model: type[Model], ids: Iterable[int]) -> set[int]:
    """Keep coaches or agents from being erased until the commit. Return the ids not deleted.

    Use it before storing rows that point at other people. It does not hold up their own work.
    """
    ids = list(ids)
    if ids and connection.features.has_select_for_update:
        # The ORM has no shared lock.
        table = connection.ops.quote_name(model._meta.db_table)
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT 1 FROM {table} WHERE id = ANY(%s) ORDER BY id FOR KEY SHARE", [ids]
            )
    still_open = model._default_manager.filter(pk__in=ids, closed_at=None)
    return set(still_open.values_list("pk", flat=True))
