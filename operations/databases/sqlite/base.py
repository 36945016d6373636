from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

_next_to_write = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's backend, with a queue for the threads of one process that wait to write.

    SQLite has no queue. A writer that has waited longer tries less often, so beside busy workers
    a click could lose its turn for seconds.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        # A transaction has the write lock already, since it began as IMMEDIATE.
        if self.in_atomic_block or not sql.startswith(("BEGIN", "INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        with _next_to_write:
            return execute(sql, *rest)
