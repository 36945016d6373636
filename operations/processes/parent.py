"""Noticing that a parent process has gone. One that is killed cannot stop its children."""

from collections.abc import Callable
from multiprocessing import parent_process
from threading import Thread


def when_parent_ends(stop: Callable[[], object]) -> None:
    """Call `stop` on a thread of its own. In a process that is no child, do nothing."""
    if not (parent := parent_process()):
        return

    def wait_and_stop() -> None:
        parent.join()
        stop()

    Thread(target=wait_and_stop, name="parent", daemon=True).start()
