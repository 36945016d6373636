"""A small game is added to a copy of the project, as docs/developers/adding-a-game.md says."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import MISSING, fields

import pytest
from bs4 import BeautifulSoup

from referee.game import Game
from tests.checkout import copy_of_the_project
from tests.processes import Site, Visitor
from tests.support.environment import ROOT
from tests.support.processes import wait_for

AUCTION = ROOT / "tests/new_game/auction"
NEEDS_MORE_THAN_PYTHON = {"browser", "connector", "production", "races"}
PAGES = (
    *("/", "/dashboard/", "/rules/", "/rules/auction/", "/ladder/auction/", "/agents/quill/"),
    *("/agents/quill/coach/auction/", "/agents/quill/lab/auction/", "/agents/pip/", "/skill.md"),
)
REVERSE_CATALOG = "from referee import catalog\ncatalog.GAME_KEYS = catalog.GAME_KEYS[::-1]\n"
READS_NO_PLAYBOOK = "does not read playbooks"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = copy_of_the_project(tmp_path_factory.mktemp("project"))
    shutil.copytree(AUCTION, copy / "auction")
    catalog = copy / "referee/catalog.py"
    catalog.write_text(catalog.read_text().replace(",\n)\n", ',\n    "auction",\n)\n', 1))
    return copy


@pytest.fixture(scope="module", autouse=True)
def shared_suites(project):
    """They run beside the sites, and only the files that go through the catalog are collected."""
    files = [
        path
        for path in sorted((project / "tests").glob("*/**/test_*.py"))
        if NEEDS_MORE_THAN_PYTHON.isdisjoint(path.parts)
        and re.search("GAME_KEYS|all_games|games_with", path.read_text())
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-rpf", "-k", "auction", *files]
    with (project / "pytest.txt").open("w") as printed:
        run = subprocess.Popen(command, cwd=project, stdout=printed, stderr=printed)
    yield run
    run.kill()
    run.wait()


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    # Written here, so that the database that other sites start from never gains a sixth game.
    (folder / "sideline.sqlite3").write_bytes(Site.migrated)
    return folder


@contextmanager
def signed_in(program, data_dir, **settings):
    with Site(data_dir, program=program, **settings) as site, Visitor(site.url) as coach:
        coach.press("/sign-in/", "Send me a link", email="ann@example.com")
        coach.get(site.sign_in_link())
        if "Create my agent" in coach.get("/dashboard/").text:
            coach.press("/dashboard/", "Create my agent", name="Quill", template="Chaos")
        yield coach


def page(visitor, path):
    return BeautifulSoup(visitor.get(path).raise_for_status().text, "html.parser")


def played(coach, button):
    """Press a button of the dashboard, and return the finished match's address and file."""
    path = coach.press("/dashboard/", button).url.path
    download = path.rstrip("/") + ".json"
    wait_for(lambda: "seed" in coach.get(download).json())
    return path, coach.get(download).json()


def check_nothing_is_empty(coach, match):
    """No heading or list is empty, and no link leads to a missing part of its page."""
    with Visitor(coach.base_url) as stranger:
        shown = [page(stranger, match), *(page(coach, path) for path in (match, *PAGES))]
        assert stranger.get(f"{match}card.png").headers["Content-Type"] == "image/png"
    for each in shown:
        assert all(part.text.strip() for part in each.select("h2, h3, main ul, .differences"))
        assert all(each.find(id=link["href"][1:]) for link in each.select("a[href^='#']"))
        assert not re.search("Review of|How it reads|the review", each.text)


def test_a_game_needs_few_fields_and_few_lines():
    required = [each for each in fields(Game) if each.default is each.default_factory is MISSING]
    assert len(required) <= 10
    assert sum(len(path.read_text().splitlines()) for path in AUCTION.glob("*.py")) <= 300


def test_a_coach_plays_it_on_the_bots_and_is_told_that_they_read_no_playbook(project, data_dir):
    with signed_in([sys.executable, project / "manage.py"], data_dir, PRACTICE_PACE="0") as coach:
        match, file = played(coach, "Play Estate Sale")

        assert file["game"] == "auction"
        assert all(None not in moves for moves in file["moves"])
        assert len(page(coach, match).select("#scene .sc-seat")) == 3
        check_nothing_is_empty(coach, match)
        for path in (match, "/agents/quill/coach/auction/", "/agents/quill/practice/auction/"):
            shown = page(coach, path).text
            assert READS_NO_PLAYBOOK in shown
            assert not re.search("Test this change|Keep for tests|hardest", shown)


@pytest.fixture(scope="module")
def coach_on_a_model(project, data_dir, _stand_in):
    """The site also has its catalog reversed, which puts Estate Sale first and Deal last."""
    program = [sys.executable, project / "manage_reversed.py"]
    program[1].write_text(REVERSE_CATALOG + (project / "manage.py").read_text())
    with signed_in(program, data_dir, LOCAL_MODEL_URL=_stand_in.url, LOCAL_MODEL="tiny") as coach:
        yield coach


def test_a_coach_plays_it_on_a_model_that_reads_the_playbook(coach_on_a_model, server):
    coach, editor = coach_on_a_model, "/agents/quill/coach/auction/"
    coach.press(editor, "Save", playbook="Never bid more than 4.", general="", persona="Loud.")
    match, file = played(coach, "Play Estate Sale")

    assert all(None not in moves for moves in file["moves"])
    prompts = [each.user for each in server.requests if "playing Estate Sale" in each.system]
    assert len(prompts) == 18
    assert sum("Never bid more than 4." in prompt for prompt in prompts) == 6
    for prompt in prompts:
        whose_values = set(re.findall(r"is worth \d+ to (.+?)\.", prompt)) - {"you"}
        assert len(whose_values) == 1
    check_nothing_is_empty(coach, match)
    assert READS_NO_PLAYBOOK not in page(coach, editor).text
    assert "Test this change" in page(coach, editor).text


def test_the_order_of_the_catalog_decides_only_the_order(coach_on_a_model):
    coach = coach_on_a_model
    dashboard = page(coach, "/dashboard/")

    titles = [heading.text for heading in dashboard.select(".card.game h2")]
    assert (titles[0], titles[-1]) == ("Estate Sale", "Deal")
    assert "Watch Quill play Pip" in dashboard.text
    buttons = [b.text for b in dashboard.select("button") if not b.find_parent(class_="game")]
    assert [label for label in buttons if label.startswith("Play ")] == ["Play a Deal", "Play Mole"]
    assert "Deal" in page(coach, "/daily/").h1.text
    assert coach.get("/ladder/").url.path == "/ladder/deal/"
    autoplay = page(coach, "/agents/quill/ranked/").select("[name=games][checked]")
    assert {box["value"] for box in autoplay} == {"deal", "mole"}
    assert page(coach, "/agents/quill/history/general/").select("a[href*='/coach/deal/']")


def test_it_passes_every_test_that_is_run_for_each_game(project, shared_suites):
    status = shared_suites.wait(timeout=600)

    printed = (project / "pytest.txt").read_text()
    assert status == 0, printed
    passed = set(re.findall(r"(?m)^PASSED tests/(\S+?)::", printed))
    assert {"referee/test_conformance.py", "referee/test_game_imports.py"} <= passed
    assert {"api", "coaching", "matches", "pages", "players"} <= {p.split("/")[0] for p in passed}
