"""Sideline as an operator runs it: real processes, with a data folder of their own."""

import os
import re
import subprocess
import sys
import time

import httpx2
from bs4 import BeautifulSoup

from tests.environment import ROOT, SETTING_NAMES


def environment(data_dir, **settings):
    inherited = {k: v for k, v in os.environ.items() if k not in SETTING_NAMES}
    own = {"DJANGO_SETTINGS_MODULE": "config.settings", "ENV_FILE": os.devnull}
    return inherited | own | {"DATA_DIR": str(data_dir)} | settings


def manage(data_dir, *arguments, **settings):
    command = [sys.executable, ROOT / "manage.py", *arguments]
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

    def __init__(self, data_dir, **settings):
        self.environment = environment(data_dir, **settings)
        self.terminal = data_dir / "terminal.txt"
        self.port = 0

    def __enter__(self):
        command = [sys.executable, ROOT / "manage.py", "up", "--port", str(self.port)]
        with self.terminal.open("w") as terminal:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=terminal, stderr=subprocess.STDOUT
            )
        self.port = int(wait_for(lambda: self._printed(r"is at http://127.0.0.1:(\d+)/"))[0])
        self.url = f"http://127.0.0.1:{self.port}"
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
