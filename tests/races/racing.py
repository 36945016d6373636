"""Two actions on two connections, with the first held still at a chosen statement."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from django.db import connection

from tests.support.processes import wait_for

WRITES = ("INSERT", "UPDATE", "DELETE", "WITH held")


def race(first, second, hold_at):
    """Runs `first` up to that write or lock, then `second` until it ends or has to wait, then both.

    The hold comes before the statement where `hold_at` is even, and after it where it is odd.
    Returns how many such places `first` passed. Raises whatever either of them raised.
    """
    held, go_on, places = Event(), Event(), []

    def pass_a_place():
        if len(places) == hold_at:
            held.set()
            go_on.wait()
        places.append(None)

    def holding(execute, sql, params, many, context):
        if not sql.lstrip().startswith(WRITES) and " FOR " not in sql:
            return execute(sql, params, many, context)
        pass_a_place()
        result = execute(sql, params, many, context)
        pass_a_place()
        return result

    def run_first():
        with connection.execute_wrapper(holding):
            first()

    with ThreadPoolExecutor(2) as pool:
        try:
            one = pool.submit(_on_its_own_connection, run_first)
            one.add_done_callback(lambda _: held.set())
            held.wait()
            other = pool.submit(_on_its_own_connection, second)
            wait_for(lambda: wait([other], timeout=0.03).done or _someone_waits(), pause=0)
        finally:
            go_on.set()
        one.result()
        other.result()
    return len(places)


def _on_its_own_connection(action):
    try:
        action()
    finally:
        connection.close()


def _someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()
