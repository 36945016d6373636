"""Runs a bench on release a122c2f and then on this checkout, and compares their figures.

    python -m bench.beside speed pages

The release gets today's bench/, so a bench may use only what both trees have.
"""

import json
import os
import shutil
import subprocess
import sys
from argparse import REMAINDER, ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import FIGURES_FILE, Figure
from tests.support.environment import ROOT

RELEASE = "a122c2f"
OWN_FILES = ("bench/speed/history.py", "bench/speed/spectators.py", "bench/speed/figures.py")
"""These know the product's insides, so the release keeps its own."""


@contextmanager
def release_tree() -> Iterator[Path]:
    with TemporaryDirectory(prefix="sideline-release-") as name:
        tree = Path(name)
        _unpack(tree)
        shutil.copytree(ROOT / "bench", tree / "bench", dirs_exist_ok=True)
        _unpack(tree, *OWN_FILES)
        yield tree


def _unpack(tree: Path, *paths: str) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE, *paths], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)


def figures_in(tree: Path, bench: str, arguments: Sequence[str]) -> list[Figure]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "figures")
        command = [sys.executable, "-m", f"bench.{bench}", *arguments]
        subprocess.run(command, cwd=tree, env=os.environ | {FIGURES_FILE: str(file)}, check=False)
        if not file.exists():
            sys.exit(f"bench.{bench} gave no figures.")
        return [Figure(**json.loads(line)) for line in file.read_text().splitlines()]


def main() -> int:
    parser = ArgumentParser(prog="python -m bench.beside", description=__doc__)
    parser.add_argument("bench")
    parser.add_argument("arguments", nargs=REMAINDER)
    options = parser.parse_args()
    print(f"Release {RELEASE}", flush=True)
    with release_tree() as tree:
        before = {each.label: each for each in figures_in(tree, options.bench, options.arguments)}
    print("This checkout", flush=True)
    today = figures_in(ROOT, options.bench, options.arguments)
    shares = [
        replace(each, value=each.value / before[each.label].value, unit="×", most=each.most_share)
        for each in today
        if each.most_share and each.label in before
    ]
    print(f"Against {RELEASE}", *(f"  {each}" for each in shares), sep="\n")
    return any(each.is_missed for each in (*today, *shares))


if __name__ == "__main__":
    sys.exit(main())
