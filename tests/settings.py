"""The real settings, read from an environment that holds nothing of the developer's.

With TEST_ON_SERVERS set, each test process starts a PostgreSQL and a Redis of its own.
"""

import atexit
import os
import tempfile
from contextlib import ExitStack

from tests.support.environment import SETTING_NAMES
from tests.support.servers import NotInstalled, Postgres, Redis

_until_exit = ExitStack()
atexit.register(_until_exit.close)
_data_dir = _until_exit.enter_context(
    tempfile.TemporaryDirectory(prefix="sideline-tests-", ignore_cleanup_errors=True)
)

for _name in SETTING_NAMES:
    os.environ.pop(_name, None)
os.environ.update(ENV_FILE=os.devnull, DATA_DIR=_data_dir, PRACTICE_PACE="0")

why_no_servers = "`make test-production` starts the servers that this needs"
if os.environ.get("TEST_ON_SERVERS"):
    try:
        postgres = _until_exit.enter_context(Postgres(fsync="off"))
        redis = _until_exit.enter_context(Redis())
    except NotInstalled as _missing:
        if os.environ.get("CI") or os.environ["TEST_ON_SERVERS"] == "required":
            raise SystemExit(_missing) from None
        why_no_servers = str(_missing)
    else:
        why_no_servers = ""
        os.environ.update(DATABASE_URL=postgres.url, REDIS_URL=redis.url, SECRET_KEY="for tests")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# Otherwise each new test client lists every static file before its first request.
WHITENOISE_AUTOREFRESH = True

# Hashes are slow on purpose. The end-to-end tests run on the real settings.
RECOVERY_WORD_ITERATIONS = 1

if why_no_servers:
    # A file, so that threads share it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    # Its tables come straight from the models. PostgreSQL and the end-to-end sites are migrated.
    DATABASES["default"]["TEST"]["MIGRATE"] = False
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 5000
