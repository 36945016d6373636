import select
import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError

# A server that vanishes closes no socket, but it is not back within this time either.
SECONDS_BETWEEN_CHECKS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's backend, with a pool that recovers quickly from a restart of the server.

    CONN_HEALTH_CHECKS would try each dead connection in turn, pausing twice as long each time,
    and run out of time by the sixth. It would also add a round trip to every checkout.
    """

    _next_check_at = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        is_due = time.monotonic() >= DatabaseWrapper._next_check_at
        if (pool := self.pool) and (is_due or _has_unread_data(connection)):
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.drain()
                return super().get_new_connection(conn_params)
            DatabaseWrapper._next_check_at = time.monotonic() + SECONDS_BETWEEN_CHECKS
        return connection


def _has_unread_data(connection: Connection[Any]) -> bool:
    """A server says nothing to an idle connection, except that it is closing it."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(0))
