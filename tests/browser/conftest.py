import json
import os
import shutil
from types import SimpleNamespace

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.processes import Site, manage

# The shell comes first, since the others build a whole window for each test.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=30_000)


# Not for the whole session: Django refuses to use the database beside Playwright's event loop.
@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser):
    """Fails the test if a page throws, or breaks its own security policy."""
    context = browser.new_context()
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    yield tab
    context.close()
    assert errors == []


@pytest.fixture(scope="package")
def stock(tmp_path_factory, worker_id):
    """The matches and the signed-in coaches that stock.py made. Each worker takes a copy."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    original, listing = shared / "stock", shared / "stock.json"
    with FileLock(shared / "stock.lock"):
        if not listing.exists():
            script = "from tests.browser.stock import stock; stock()"
            made = manage(original, "shell", "--no-imports", "-c", script, PRACTICE_PACE="0")
            assert made.returncode == 0, made.stderr
            listing.write_text(made.stdout)
    data_dir = shutil.copytree(original, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)
    return SimpleNamespace(data_dir=data_dir, **json.loads(listing.read_text()))


@pytest.fixture(scope="package")
def site(browser, stock):
    """One site on the practice engine. A test that changes anything signs up its own coach."""
    with Site(stock.data_dir, PRACTICE_PACE="0.05") as site:
        yield site
