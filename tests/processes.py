"""Sideline as an operator runs it: real processes, with a data folder of their own."""

import sqlite3
import subprocess
from contextlib import closing

import httpx2
from bs4 import BeautifulSoup

from tests.support.environment import environment
from tests.support.processes import MANAGE, WebProcess, wait_for


def manage(data_dir, *arguments, **settings):
    command = [*MANAGE, *arguments]
    # The limit only ends a hang. A busy machine can take a minute to migrate a new database.
    return subprocess.run(
        command, env=environment(data_dir, **settings), capture_output=True, text=True, timeout=300
    )


class Site(WebProcess):
    # The first site's database as it was migrated. Later ones start from a copy, which is quicker.
    migrated = b""

    def __enter__(self):
        database = self.data_dir / "sideline.sqlite3"
        is_new = not database.exists() and "DATABASE_URL" not in self.environment
        if is_new:
            database.write_bytes(Site.migrated)
        super().__enter__()
        if is_new and not Site.migrated:
            with closing(sqlite3.connect(database)) as fresh:
                Site.migrated = fresh.serialize()
        return self

    def sign_in_link(self):
        return wait_for(lambda: self._printed(r"(?m)^https?://\S+/sign-in/\w+$"))[-1]


class Visitor(httpx2.Client):
    """A browser with no JavaScript."""

    def __init__(self, url, **options):
        super().__init__(base_url=url, follow_redirects=True, timeout=30, **options)

    def press(self, path, button, **typed):
        shown = self.get(path)
        form = (
            BeautifulSoup(shown.text, "html.parser")
            .find("button", string=button)
            .find_parent("form")
        )
        hidden = {field["name"]: field.get("value", "") for field in form.select("[type=hidden]")}
        return self.post(form.get("action", str(shown.url)), data=hidden | typed)
