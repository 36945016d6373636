"""`make check-wheel`. It installs packages, so it is named to stay out of the usual run."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from referee.catalog import GAME_KEYS
from tests.checkout import copy_of_the_project
from tests.processes import Site, Visitor, environment, wait_for
from tests.support.environment import ROOT

UV = os.environ.get("UV", "uv")
NOT_SHIPPED = (".", "bench/", "deploy/", "docs/", "examples/", "scripts/", "tests/")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    checkout = copy_of_the_project(tmp_path_factory.mktemp("checkout"))
    for stray in ("backups/site.backup", "copies/monday", "my-data/secret-key"):
        (checkout / stray).parent.mkdir()
        (checkout / stray).write_text("private")
    run(UV, "build", "--quiet", "--python", sys.executable, "--out-dir", folder, checkout)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def sideline(wheel, tmp_path_factory):
    """The command, in a new environment with only what the wheel itself asks for."""
    venv = tmp_path_factory.mktemp("venv")
    run(UV, "venv", "--quiet", "--python", sys.executable, venv)
    locked = ["--constraints", ROOT / "requirements.lock"]
    run(UV, "pip", "install", "--quiet", "--python", venv / "bin/python", *locked, wheel)
    return venv / "bin/sideline"


@pytest.fixture(scope="module")
def installed_site(sideline, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), program=[sideline], PRACTICE_PACE="0") as site:
        yield site


def test_the_wheel_holds_every_file_of_the_product_and_no_other(wheel):
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    product = {p for p in listed.splitlines() if "/" in p and not p.startswith(NOT_SHIPPED)}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == product


@pytest.mark.parametrize("key", GAME_KEYS)
def test_the_installed_site_serves_each_games_templates_and_styles(installed_site, key):
    with Visitor(installed_site.url) as stranger:
        assert f"/rules/{key}/" in stranger.get("/rules/").text
        for emblem in (ROOT / key / "templates").rglob("emblem.svg"):
            assert emblem.read_text().partition("{%")[0].strip() in stranger.get("/rules/").text
        for style in (ROOT / key / "static").rglob("*.css"):
            address = f"/static/{key}/{style.name}"
            assert address in stranger.get("/").text
            assert stranger.get(address).text == style.read_text()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_the_wheel_holds_each_games_templates_and_styles(wheel, key):
    found = (path for kind in ("templates", "static") for path in (ROOT / key / kind).rglob("*.*"))
    wanted = {path.relative_to(ROOT).as_posix() for path in found}
    with ZipFile(wheel) as archive:
        assert {f"{key}/__init__.py", *wanted} <= set(archive.namelist())


def test_the_installed_command_plays_a_match(sideline, tmp_path):
    printed = run(sideline, "play", "deal", "--seed", "4", cwd=tmp_path, env=environment(tmp_path))
    assert printed.endswith("Seed: 4\n")


def test_the_installed_site_takes_a_coach_from_sign_in_to_a_replay(installed_site):
    with Visitor(installed_site.url) as coach:
        coach.press("/sign-in/", "Send me a link", email="ann@example.com")
        coach.get(installed_site.sign_in_link())
        coach.press("/dashboard/", "Create my agent", name="Quill", template="Chaos")
        match = coach.press("/dashboard/", "Play Mole").url.path
        wait_for(lambda: "seed" in coach.get(match.rstrip("/") + ".json").json())

        replay = BeautifulSoup(coach.get(match).text, "html.parser")
        assets = replay.select("script[src], link[rel=stylesheet]")
        answers = {coach.get(each.get("src") or each["href"]).status_code for each in assets}
        assert answers == {200}
        assert coach.get("/healthz").status_code == 200
