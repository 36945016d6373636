"""The games' place in the layers. import-linter holds the other packages to theirs."""

import re
import sys
import tomllib

import grimp
import pytest

from referee.catalog import GAME_KEYS, load_game
from tests.support.environment import ROOT


@pytest.fixture(scope="module")
def imports():
    """Each module of the product, with each top-level package that it imports."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = [*project["tool"]["importlinter"]["root_packages"], *GAME_KEYS]
    graph = grimp.build_graph(*packages, include_external_packages=True, cache_dir=None)
    return {
        (module, package_of(imported))
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
    }


def package_of(module):
    return module.partition(".")[0]


@pytest.mark.parametrize("key", GAME_KEYS)
def test_a_game_imports_only_the_referee_and_the_standard_library(imports, key):
    imported = {package for module, package in imports if package_of(module) == key}
    assert imported - sys.stdlib_module_names - {key} == {"referee"}


@pytest.mark.parametrize("key", GAME_KEYS)
def test_a_game_is_reached_only_through_the_catalog(imports, key):
    importers = {module for module, package in imports if package == key}
    assert [module for module in importers if package_of(module) != key] == []


def test_the_referee_names_no_role_of_any_game():
    roles = "|".join(role for key in ("mole", "mafia", "murder") for role in load_game(key).roles)
    # A game's key, a persona and the doctor command share their words with roles.
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "referee").rglob("*.py")
        if re.search(rf"(?i)(?<![a-z])(?<!manage.py )(?:{roles})s?(?![a-z])", path.read_text())
    }
    assert naming == {"referee/catalog.py", "referee/house.py"}
