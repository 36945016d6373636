"""The real settings, read from an environment that holds nothing of the developer's."""

import atexit
import os
import shutil
import tempfile

from tests.environment import SETTING_NAMES

_data_dir = tempfile.mkdtemp(prefix="sideline-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

for _name in SETTING_NAMES:
    os.environ.pop(_name, None)
os.environ.update(ENV_FILE=os.devnull, DATA_DIR=_data_dir, PRACTICE_PACE="0")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

# A file, so that threads share it as they do in use.
DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
