"""Plays matches while workers are killed, stopped and frozen, and accounts are deleted.

Exits with 1 if a check finds a fault, or misses the damage that is done to test it.
"""

import sys
from argparse import ArgumentParser
from importlib import import_module

from bench.speed.deployment import deploy


def main() -> int:
    parser = ArgumentParser(prog="python -m bench.faults", description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the choices, not of their timing")
    arguments = parser.parse_args()
    with deploy(worker_count=2, LEASE_SECONDS="5") as site:
        # Only now, since it imports models, and Django had to wait for its servers.
        run = import_module("bench.faults.run").run
        return 0 if run(site, arguments.matches, arguments.seed) else 1


if __name__ == "__main__":
    sys.exit(main())
