import json
import os
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Site, manage

expect.set_options(timeout=30_000)


# Not for the whole session: Django refuses to use the database beside Playwright's event loop.
@pytest.fixture(scope="package")
def browser():
    chromium = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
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
def stock(tmp_path_factory):
    """The matches and the signed-in coaches that stock.py made."""
    data_dir = tmp_path_factory.mktemp("site")
    script = "from tests.browser.stock import stock; stock()"
    made = manage(data_dir, "shell", "--no-imports", "-c", script, PRACTICE_PACE="0")
    assert made.returncode == 0, made.stderr
    return SimpleNamespace(data_dir=data_dir, **json.loads(made.stdout))


@pytest.fixture(scope="package")
def site(browser, stock):
    """One site on the practice engine. A test that changes anything signs up its own coach."""
    with Site(stock.data_dir, PRACTICE_PACE="0.05") as site:
        yield site
