"""Sideline as an operator runs it: real processes, with a data folder of their own."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import httpx2
from bs4 import BeautifulSoup

from tests.environment import ROOT, SETTING_NAMES

MANAGE = (sys.executable, ROOT / "manage.py")
SECONDS_TO_START = 180


def environment(data_dir, **settings):
    inherited = {k: v for k, v in os.environ.items() if k not in SETTING_NAMES}
    own = {"DJANGO_SETTINGS_MODULE": "config.settings", "ENV_FILE": os.devnull}
    return inherited | own | {"DATA_DIR": str(data_dir)} | settings


def manage(data_dir, *arguments, **settings):
    command = [*MANAGE, *arguments]
    return subprocess.run(
        command, env=environment(data_dir, **settings), capture_output=True, text=True, timeout=60
    )


def wait_for(found, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Site:
    """`manage.py up`, and its terminal."""

    # The first site's database as it was migrated. Later ones start from a copy, which is quicker.
    _migrated = b""

    def __init__(self, data_dir, *, program=MANAGE, **settings):
        self.data_dir, self.program = data_dir, program
        self.environment = environment(data_dir, **settings)
        self.terminal = data_dir / "terminal.txt"
        self.port = 0

    def __enter__(self):
        database = self.data_dir / "sideline.sqlite3"
        is_new = not database.exists() and "DATABASE_URL" not in self.environment
        if is_new:
            database.write_bytes(Site._migrated)
        command = [*self.program, "up", "--port", str(self.port)]
        with self.terminal.open("w") as terminal:
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.data_dir, stdout=terminal, stderr=terminal
            )
        try:
            ports = wait_for(lambda: self._printed(r"is at http://[\d.]+:(\d+)/"), SECONDS_TO_START)
        except BaseException:
            self.__exit__()
            raise
        self.port = int(ports[0])
        self.url = f"http://127.0.0.1:{self.port}"
        if is_new and not Site._migrated:
            with closing(sqlite3.connect(database)) as fresh:
                Site._migrated = fresh.serialize()
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()

    def sign_in_link(self):
        return wait_for(lambda: self._printed(r"(?m)^http://\S+/sign-in/\w+$"))[-1]

    def _printed(self, pattern):
        printed = self.terminal.read_text()
        assert self.process.poll() is None, printed
        return re.findall(pattern, printed)


class Visitor(httpx2.Client):
    """A browser with no JavaScript."""

    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=30)

    def press(self, path, button, **typed):
        shown = self.get(path)
        form = (
            BeautifulSoup(shown.text, "html.parser")
            .find("button", string=button)
            .find_parent("form")
        )
        hidden = {field["name"]: field.get("value", "") for field in form.select("[type=hidden]")}
        return self.post(form.get("action", str(shown.url)), data=hidden | typed)
