"""Keeps a process that is stopping from taking on work that it would not hand back."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident

_changed = Condition()
_takers: set[int] = set()
_is_stopping = False


@contextmanager
def taking_work() -> Iterator[None]:
    """Guard the taking of a lease. Once the process is stopping, block until it exits."""
    with _changed:
        _changed.wait_for(lambda: not _is_stopping)
        _takers.add(get_ident())
    try:
        yield
    finally:
        with _changed:
            _takers.remove(get_ident())
            _changed.notify_all()


def stop_taking_work() -> None:
    """Refuse new leases, and wait for those being taken, so that all can be handed back."""
    global _is_stopping
    with _changed:
        _is_stopping = True
        _changed.wait_for(lambda: not _takers)
