"""Raising the limit on open files: each spectator holds one, and the usual limit is 1,024."""

import sys
from contextlib import suppress

# For a system that sets no limit of its own, and yet refuses to be asked for none.
WITHOUT_A_HARD_LIMIT = 24_576


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, WITHOUT_A_HARD_LIMIT) if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
