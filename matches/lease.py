"""One worker at a time may write to a match or a lab job, and only while its lease is alive."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar
from uuid import UUID, uuid4

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Expression, F, Q, QuerySet
from django.db.models.functions import Now

from matches.models import Leased, Match
from matches.shutdown import taking_work

logger = logging.getLogger(__name__)

Work = TypeVar("Work", bound=Leased)

# Uses the database's clock, since the workers' clocks may differ.
EXPIRED = Q(lease_until__lt=Now())
FREE = Q(lease_token=None) | EXPIRED


class LeaseLost(Exception):
    """Another worker has the work, or it has ended."""


@contextmanager
def holding(free: QuerySet[Work], pk: int, **changes: Any) -> Iterator[UUID]:
    """Lease the row with that `pk`, renew the lease during the block, and yield its token.

    The lease is not released afterwards, but expires. Raises LeaseLost if the row is not in `free`.
    """
    token = uuid4()
    with ExitStack() as held:
        with taking_work():
            write(free.filter(pk=pk), lease_token=token, **changes)
            held.enter_context(_renewer.keeping(token, _Row(free.model, pk)))
        yield token


def write(row: QuerySet[Work], **changes: Any) -> None:
    """Update the row and renew its lease. Raises LeaseLost if there is no such row."""
    if not row.update(lease_until=_expiry(), **changes):
        raise LeaseLost


def give_up_leases() -> None:
    """Expire all of this process's leases at shutdown, so that other workers take the work."""
    for rows in _by_model(_renewer.held()):
        rows.update(lease_token=uuid4(), lease_until=Now(), **rows.model.RESET_WHEN_HANDED_BACK)


@dataclass(frozen=True)
class Lease:
    """A worker's lease on a match."""

    match_id: int
    token: UUID

    @contextmanager
    def writing(self, **changes: Any) -> Iterator[None]:
        """Open a transaction that locks the match's row and applies `changes`. Raises LeaseLost."""
        with transaction.atomic():
            ours = Match.objects.running().filter(pk=self.match_id, lease_token=self.token)
            write(ours, **changes)
            yield


@contextmanager
def lease_on(match_id: int) -> Iterator[Lease]:
    """Lease the match for the block. Raises LeaseLost if it is not free."""
    with holding(claimable_matches(), match_id, runs_of_step=F("runs_of_step") + 1) as token:
        yield Lease(match_id, token)


def claimable_matches() -> QuerySet[Match]:
    """Return the running matches that are due and that no live worker holds."""
    awake = Match.objects.running().filter(Q(wake_at=None) | Q(wake_at__lte=Now()))
    return awake.filter(FREE)


def _expiry() -> Expression:
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)


class _Row(NamedTuple):
    model: type[Leased]
    pk: int


def _by_model(held: Mapping[UUID, _Row]) -> Iterator[QuerySet[Leased]]:
    """Yield a queryset, for each model, of the rows that still carry these tokens."""
    for model in {row.model for row in held.values()}:
        ids = {token: row.pk for token, row in held.items() if row.model is model}
        # Ids are indexed, and tokens are not.
        yield model._default_manager.filter(pk__in=ids.values(), lease_token__in=ids.keys())


class _Renewer:
    """One thread renews every lease of this process, and ends when none is left."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: dict[UUID, _Row] = {}
        self._is_awake = False

    @contextmanager
    def keeping(self, token: UUID, row: _Row) -> Iterator[None]:
        with self._lock:
            self._held[token] = row
            if not self._is_awake:
                self._is_awake = True
                threading.Thread(target=self._renew, name="leases", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                del self._held[token]

    def held(self) -> dict[UUID, _Row]:
        with self._lock:
            return dict(self._held)

    def _renew(self) -> None:
        while True:
            time.sleep(settings.LEASE_SECONDS / 3)
            with self._lock:
                held = dict(self._held)
                self._is_awake = bool(held)
            if not held:
                return
            try:
                for rows in _by_model(held):
                    rows.update(lease_until=_expiry())
            except Error as error:
                logger.warning("Leases could not be renewed: %s", type(error).__name__)
            finally:
                connection.close()


_renewer = _Renewer()
