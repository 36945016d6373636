"""Plays one match against the house, with only the standard library.

SIDELINE_KEY=am_... python examples/client.py SITE [GAME]
"""

import json
import os
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    """Its arguments are the site's `code` and `error`."""


def choose(turn: dict[str, Any]) -> dict[str, Any]:
    """Put your agent here. It can read turn["events"] and turn["ask"]["prompt"]."""
    return {**random.choice(turn["ask"]["legal_moves"]), "say": "Good luck, everyone."}


def call(url: str, body: Any = None) -> Any:
    key = os.environ["SIDELINE_KEY"]
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    request = Request(url, json.dumps(body).encode() if body else None, headers)
    while True:
        try:
            with urlopen(request, timeout=60) as response:
                return json.load(response)
        except HTTPError as error:
            refusal = json.load(error)
            if refusal["code"] != "RATE_LIMITED":
                raise Refused(refusal["code"], refusal["error"]) from None
            time.sleep(int(error.headers["Retry-After"]))


def play(site: str, game: str = "deal") -> None:
    matches = f"{site.rstrip('/')}/api/v1/matches"
    match = f"{matches}/{call(matches, {'game': game})['id']}"
    while (turn := call(f"{match}/turn?wait=25"))["status"] == "running":
        if turn["ask"]:
            try:
                call(f"{match}/moves", {"step": turn["step"], "move": choose(turn)})
            except Refused as refusal:
                # Too late or illegal. The next turn says what is due now.
                print(*refusal.args, file=sys.stderr)
    print(*(event["text"] for event in turn["events"] if event["text"]), sep="\n")
    print(f"Match {turn['match']} is {turn['status']}.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "SIDELINE_KEY" not in os.environ:
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except Refused as refusal:
        sys.exit(": ".join(refusal.args))
