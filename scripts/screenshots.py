"""The README's pictures, from a real server. A model played the replays, and the bots the rest.

python -m scripts.screenshots
"""

import json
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
from playwright.sync_api import FloatRect, Page, sync_playwright

from referee.catalog import load_game
from referee.match_file import MatchFile
from tests.support.sample import Sample

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
MODEL_WRITTEN = ROOT / "tests" / "coaching" / "reviewer" / "matches"
BLUFF = "Pretend you love items you value at 0, then give them up."
DEAL_SEED, SEAT_SEED = 1, 2
WIDE, NARROW = 1200, 390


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


def save(tab: Page, name: str, height: int = 0) -> None:
    clip: FloatRect | None = {"x": 0, "y": 0, "width": WIDE, "height": height} if height else None
    picture = Image.open(BytesIO(tab.screenshot(animations="disabled", clip=clip))).convert("RGB")
    path = IMAGES / f"{name}.png"
    picture.save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


def model_written(name: str) -> str:
    """Store a match that a model played, and return its address."""
    from django.db import transaction

    from matches.seating import Entrant, house_agents, store_match
    from matches.storage import store_playthrough
    from players.table import Playthrough
    from tests.support.coaches import make_agent

    stored = json.loads((MODEL_WRITTEN / f"{name}.json").read_text("utf-8"))
    written, house = MatchFile.from_json(stored), house_agents()
    positions, answers = zip(*written.steps(), strict=True)
    agents = [
        house.get(each) or make_agent(each, f"{each}@example.com") for each in stored["names"]
    ]
    with transaction.atomic():
        match = store_match(written.game, positions[0], [Entrant(each) for each in agents])
        store_playthrough(match, Playthrough(positions[0], answers[:-1], positions[-1]))
    return match.get_absolute_url()


def coached_deal(sample: Sample) -> str:
    from playbooks.versions import save_texts

    save_texts(sample.agent, {"deal": f"{BLUFF}\nNever accept a deal worth less than 7 to me."})
    return sample.play(load_game("deal"), DEAL_SEED).get_absolute_url()


def seat_against_own_agent(sample: Sample) -> str:
    from matches import runner
    from matches.in_person import take_seat
    from matches.seating import Person

    assert sample.agent.owner
    person = Person(sample.agent.owner, "Ann")
    match = take_seat(person, load_game("deal"), agent=sample.agent, seed=SEAT_SEED).match
    runner.run(match.pk)
    return match.get_absolute_url()


def main() -> None:
    sample = Sample()
    deal, mole = model_written("deal-bluffs-seen-through"), model_written("mole-swings-the-table")
    coached, seat = coached_deal(sample), seat_against_own_agent(sample)

    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(base_url=url, device_scale_factor=1.5, reduced_motion="reduce")
        session = sample.owner.cookies["sessionid"].value
        tab.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])

        def visit(address: str, width: int, height: int) -> None:
            tab.set_viewport_size({"width": width, "height": height})
            tab.goto(address)
            tab.evaluate("document.fonts.ready.then(() => null)")

        visit(f"{deal}#move-2-1", WIDE, 800)
        save(tab, "replay", height=570)

        visit(coached, WIDE, 780)
        tab.get_by_role("link", name="Coach your agent").click()
        tab.wait_for_selector(".counter")
        save(tab, "editor")

        visit(seat, NARROW, 720)
        for item in (-2, -1):
            tab.locator("#move").get_by_role("checkbox").nth(item).check()
        tab.get_by_label("Your message").fill("I adore those books, but take all seven.")
        save(tab, "seat")

        tab.emulate_media(color_scheme="dark")
        visit(f"{mole}#move-15-0", NARROW, 720)
        save(tab, "phone")


if __name__ == "__main__":
    main()
