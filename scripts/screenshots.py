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
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from referee.catalog import load_game
from tests.support.sample import Sample

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
BLUFF = "Pretend you love items you value at 0, then give them up."
DEALS, MOLE_SEED = 30, 0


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


def deal_won_by_a_bluff(sample: Sample) -> str:
    """Play Pip until a bluff wins, and return that match's address."""
    from matches import runner
    from matches.access import MatchAccess, Visitor
    from matches.lineups import Lineup
    from matches.seating import house_agents
    from matches.start import start_lineup
    from playbooks.versions import save_texts

    game, pip = load_game("deal"), {1: house_agents()["Pip"]}
    save_texts(sample.agent, {"deal": f"{BLUFF}\nNever accept a deal worth less than 7 to me."})
    for seed in range(DEALS):
        match = start_lineup(sample.agent, game, partial(Lineup, game.opening(seed), others=pip))
        runner.run(match.pk)
        access = MatchAccess.or_404(match.pk, Visitor(sample.agent.owner_id))
        assert game.review
        happened = game.review(access.events, 0, access.names, 0).happened
        opened_with_it = happened.text.startswith(f"At move 1, {sample.agent.name} bluffed")
        if opened_with_it and access.seats[0].outcome == "win":
            return match.get_absolute_url()
    raise SystemExit(f"No bluff won any of {DEALS} Deals against Pip.")


def main() -> None:
    sample = Sample()
    deal = deal_won_by_a_bluff(sample)
    mole = sample.play(load_game("mole"), MOLE_SEED).get_absolute_url()
    IMAGES.mkdir(exist_ok=True)

    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(base_url=url, viewport={"width": 1200, "height": 800})
        session = sample.owner.cookies["sessionid"].value
        tab.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])

        tab.goto(deal)
        tab.keyboard.press("ArrowRight")
        tab.get_by_role("button", name="Show the rest").click()
        scroll_to(tab, "#log")
        save(tab, "replay")

        tab.get_by_role("link", name="Coach your agent").click()
        tab.wait_for_selector(".counter")
        save(tab, "editor")

        tab.set_viewport_size({"width": 720, "height": 800})
        tab.goto(deal)
        tab.wait_for_selector("#review:not([data-pending])", timeout=120_000)
        scroll_to(tab, "#result")
        save(tab, "review")

        tab.set_viewport_size({"width": 390, "height": 800})
        tab.emulate_media(color_scheme="dark")
        tab.goto(mole)
        tab.wait_for_selector("#review .verdict")
        scroll_to(tab, "#result")
        save(tab, "phone")


if __name__ == "__main__":
    main()
