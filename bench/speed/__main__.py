"""Runs the speed benches that are named, or all of them. Exits with 1 if a target is missed."""

import os
import sys
import time
from argparse import ArgumentParser
from importlib import import_module

from bench.figures import report
from bench.speed.deployment import deploy

# Pages come first, because they count the matches that are stored.
BENCHES = ("pages", "click", "games", "spectators", "crowd")


def main() -> int:
    parser = ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("benches", nargs="*", metavar="|".join(BENCHES))
    parser.add_argument("--workers", type=int, default=2, choices=range(1, 9))
    parser.add_argument(
        "--moles", type=int, nargs="+", default=[], metavar="N", help="sizes of the crowd (500)"
    )
    arguments = parser.parse_args()
    if any(size < 1 for size in arguments.moles):
        parser.error("--moles must be 1 or more")
    if unknown := set(arguments.benches) - set(BENCHES):
        parser.error(f"no such bench: {', '.join(sorted(unknown))}")

    missed = 0
    with deploy(arguments.workers) as site:
        for name in (each for each in BENCHES if each in (arguments.benches or BENCHES)):
            print(f"{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
            started = time.monotonic()
            options = {"sizes": arguments.moles} if name == "crowd" else {}
            # Only now, since a bench imports models, and Django had to wait for its servers.
            missed += report(import_module(f"bench.speed.{name}").measure(site, **options))
            print(f"  took {time.monotonic() - started:.0f} s", flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
