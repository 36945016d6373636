from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's backend, with a pool that recovers quickly from a restart of the server.

    CONN_HEALTH_CHECKS would try each dead connection in turn, pausing twice as long each time,
    and run out of time by the sixth.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.drain()
                return super().get_new_connection(conn_params)
        return connection
