"""The README's pictures, from a real server on the practice engine.

python -m scripts.screenshots
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from referee.catalog import load_game
from tests.support.sample import Sample

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
DEALS, MOLES = 8, 1


@contextmanager
def serving() -> Iterator[str]:
    """Run a server on the sample's database, which it finds through the environment."""
    command = [sys.executable, str(ROOT / "manage.py"), "up", "--port", "0"]
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.kill()


def save(tab: Page, name: str) -> None:
    picture = Image.open(BytesIO(tab.screenshot(animations="disabled"))).convert("RGB")
    path = IMAGES / f"{name}.png"
    picture.save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


def scroll_to(tab: Page, selector: str) -> None:
    tab.locator(selector).evaluate("it => it.scrollIntoView()")


def main() -> None:
    sample = Sample()
    deals = [sample.play(load_game("deal"), seed) for seed in range(DEALS)]
    moles = [sample.play(load_game("mole"), seed) for seed in range(MOLES)]
    # The review has most to say about a long match that was lost.
    lost = [each for each in deals if each.seats.get(number=0).outcome == "loss"]
    deal = max(lost or deals, key=lambda each: each.step).get_absolute_url()
    IMAGES.mkdir(exist_ok=True)

    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(base_url=url, viewport={"width": 1200, "height": 800})
        session = sample.owner.cookies["sessionid"].value
        tab.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])

        tab.goto(f"{deal}?view=all")
        tab.keyboard.press("ArrowRight")
        tab.get_by_role("button", name="Show all").click()
        scroll_to(tab, "body")
        save(tab, "replay")

        tab.get_by_role("link", name="Coach your agent").click()
        tab.wait_for_selector(".counter")
        save(tab, "editor")

        tab.set_viewport_size({"width": 720, "height": 800})
        tab.goto(f"{deal}?view=all")
        tab.wait_for_selector("#review:not([data-pending])")
        scroll_to(tab, "#review")
        save(tab, "review")

        tab.set_viewport_size({"width": 390, "height": 800})
        tab.emulate_media(color_scheme="dark")
        tab.goto(moles[-1].get_absolute_url())
        tab.wait_for_selector("#review svg")
        scroll_to(tab, "#result")
        save(tab, "phone")


if __name__ == "__main__":
    main()
