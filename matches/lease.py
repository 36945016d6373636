"""One worker at a time may write to a match, and only while it keeps its lease alive."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Expression, F, Q, QuerySet
from django.db.models.functions import Now

from matches.models import Match
from matches.stopping import taking_work

logger = logging.getLogger(__name__)


class LeaseLost(Exception):
    """Another worker has the match, or it has ended."""


@dataclass(frozen=True)
class Lease:
    match_id: int
    token: UUID

    @contextmanager
    def writing(self, **changes: Any) -> Iterator[None]:
        """A transaction that holds the match's row, and opens only for the lease's holder."""
        with transaction.atomic():
            ours = Match.objects.running().filter(pk=self.match_id, lease_token=self.token)
            if not ours.update(lease_until=_expiry(), **changes):
                raise LeaseLost
            yield


@contextmanager
def lease_on(match_id: int) -> Iterator[Lease]:
    """Raises LeaseLost if the match is not free. A lease that is left simply runs out."""
    lease = Lease(match_id, uuid4())
    free = unattended().filter(pk=match_id)
    with ExitStack() as held:
        with taking_work():
            runs = F("runs_of_step") + 1
            if not free.update(lease_token=lease.token, lease_until=_expiry(), runs_of_step=runs):
                raise LeaseLost
            held.enter_context(_renewer.keeping(lease))
        yield lease


def give_up_leases() -> None:
    """For a process that is stopping, so that its matches need not wait for them to run out."""
    if tokens := _renewer.tokens():
        Match.objects.running().filter(lease_token__in=tokens).update(
            lease_token=None, lease_until=Now(), runs_of_step=0
        )


def unattended() -> QuerySet[Match]:
    awake = Match.objects.running().filter(Q(wake_at=None) | Q(wake_at__lte=Now()))
    return awake.filter(Q(lease_token=None) | Q(lease_until__lt=Now()))


def _expiry() -> Expression:
    # By the database's clock, on which all workers agree.
    return Now() + timedelta(seconds=settings.LEASE_SECONDS)


class _Renewer:
    """One thread renews every lease of this process, in one query, and ends when none is left."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tokens: set[UUID] = set()
        self._is_awake = False

    @contextmanager
    def keeping(self, lease: Lease) -> Iterator[None]:
        with self._lock:
            self._tokens.add(lease.token)
            if not self._is_awake:
                self._is_awake = True
                threading.Thread(target=self._renew, name="leases", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._tokens.discard(lease.token)

    def tokens(self) -> list[UUID]:
        with self._lock:
            return list(self._tokens)

    def _renew(self) -> None:
        while True:
            time.sleep(settings.LEASE_SECONDS / 3)
            with self._lock:
                tokens = list(self._tokens)
                self._is_awake = bool(tokens)
            if not tokens:
                return
            try:
                Match.objects.running().filter(lease_token__in=tokens).update(lease_until=_expiry())
            except Error as error:
                logger.warning("Leases could not be renewed: %s", type(error).__name__)
            finally:
                connection.close()


_renewer = _Renewer()
