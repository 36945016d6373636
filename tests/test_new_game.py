"""A game is one folder and one line in the catalog, shown on a copy of the project."""

import re
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from tests.checkout import copy_of_the_project
from tests.processes import Site, Visitor
from tests.support.processes import wait_for

STYLE = ".badger { color: var(--ink); }\n"
NEEDS_MORE_THAN_PYTHON = ("browser", "connector", "production", "races")
SHARED_SUITES = {
    f"tests/referee/test_{name}.py"
    for name in ("conformance", "drills", "game_imports", "obedience", "playthroughs", "reviews")
}


def copy_mole_as_badger(project):
    """The steps of docs/developers/adding-a-game.md."""
    game = project / "badger"
    shutil.copytree(project / "mole", game)
    for path in sorted(game.rglob("mole*"), reverse=True):
        path.rename(path.with_name(path.name.replace("mole", "badger")))
    for path in game.glob("*.py"):
        path.write_text(re.sub(r"(?m)^from mole\b", "from badger", path.read_text()))
    package = game / "__init__.py"
    renamed = package.read_text().replace('"mole"', '"badger"')
    package.write_text(re.sub(r"\bMole\b", "Badger", renamed))
    (game / "static/badger").mkdir(parents=True, exist_ok=True)
    (game / "static/badger/badger.css").write_text(STYLE)
    shutil.copy(project / "docs/coaches/games/mole.md", project / "docs/coaches/games/badger.md")

    catalog = project / "referee/catalog.py"
    catalog.write_text(catalog.read_text().replace(",\n)\n", ',\n    "badger",\n)\n', 1))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = copy_of_the_project(tmp_path_factory.mktemp("project"))
    copy_mole_as_badger(copy)
    return copy


def test_the_copy_passes_every_test_that_is_run_for_each_game(project):
    ignored = [f"--ignore=tests/{folder}" for folder in NEEDS_MORE_THAN_PYTHON]
    command = [sys.executable, "-m", "pytest", "-q", "-rpf", "-k", "badger", *ignored]
    run = subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=600)

    assert run.returncode == 0, run.stdout + run.stderr
    passed = set(re.findall(r"(?m)^PASSED (\S+?)::", run.stdout))
    assert passed >= SHARED_SUITES
    assert {"api", "matches", "pages", "players"} <= {path.split("/")[1] for path in passed}


def test_a_coach_plays_the_copy_on_the_site(project, tmp_path):
    # Its own database from the start, since the one that other sites share has no sixth game.
    (tmp_path / "sideline.sqlite3").touch()
    program = [sys.executable, project / "manage.py"]
    with Site(tmp_path, program=program, PRACTICE_PACE="0") as site, Visitor(site.url) as coach:
        coach.press("/sign-in/", "Send me a link", email="ann@example.com")
        coach.get(site.sign_in_link())
        coach.press("/dashboard/", "Create my agent", name="Quill", template="Chaos")
        match = coach.press("/dashboard/", "Play Badger").url.path
        download = match.rstrip("/") + ".json"
        wait_for(lambda: "seed" in coach.get(download).json())

        assert coach.get(download).json()["game"] == "badger"
        replay = BeautifulSoup(coach.get(match).text, "html.parser")
        assert len(replay.select_one("svg.table").select(".seat")) == 6
        assert coach.get(replay.select_one("link[href*=badger]")["href"]).text == STYLE
        for path in ("/rules/badger/", "/ladder/badger/", "/agents/quill/coach/badger/"):
            assert "Badger" in BeautifulSoup(coach.get(path).text, "html.parser").title.text
        assert "Badger" in coach.get("/skill.md").text
