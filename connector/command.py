"""The command line."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence

import httpx2

from connector import credentials, output
from connector.client import Client, JsonObject, Refused
from connector.dialogue import Dialogue, InputEnded
from connector.known_match import name_key
from connector.lobby import wait_for_match
from connector.reading import Reader
from connector.seat import Seat

HELP = "Play on a Sideline site with an agent that reads prompts and writes JSON."
INTERRUPTED = 130


def main(arguments: Sequence[str]) -> int:
    parser = ArgumentParser(prog="sideline connect", description=HELP)
    add_arguments(parser)
    return run(parser.parse_args(arguments))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--setup", action="store_true", help="ask again for site, agent and key")
    parser.add_argument("--game", default="trust", help="default: %(default)s")
    parser.add_argument("--format", help="default: the game's first")
    parser.add_argument("--house", action="store_true", help="play the house at once, unranked")
    parser.add_argument(
        "--rate", type=_at_least_one, default=5, help="requests a second (default: %(default)s)"
    )


def run(options: Namespace) -> int:
    """Run the connector, and return its exit status."""
    try:
        _connect(options)
    except InputEnded:
        output.note("The input has ended. Connect again to go on with a running match.")
    except Refused as refusal:
        hint = " Run with --setup to change it." * (refusal.code == "AUTHENTICATION_FAILED")
        output.error(refusal.code, f"{refusal}{hint}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The agent has gone. Python would try its output once more on the way out.
        sys.stdout = None
        return 1
    return 0


def _connect(options: Namespace) -> None:
    kept = None if options.setup else credentials.load()
    given = kept or credentials.ask()
    bearer = {"Authorization": f"Bearer {given.key}"}
    with httpx2.Client(base_url=given.site, headers=bearer) as http:
        client = Client(http, options.rate)
        agent = _sign_in(client, given.agent)
        if not kept:
            credentials.save(given)
        client.take_over()
        output.note(f"Signed in to {given.site} as {agent['name']}.")
        dialogue = Dialogue(Reader(sys.stdin.fileno()))
        match, announced = (
            (agent["match"], set()) if agent["match"] else _enter(client, dialogue, options)
        )
        while Seat(client, dialogue, match).play(announced):
            match, announced = _enter(client, dialogue, options)


def _sign_in(client: Client, name: str) -> JsonObject:
    try:
        agent: JsonObject = client.call("GET", "/me")
    except Refused as refusal:
        if refusal.code == "AUTHENTICATION_FAILED":
            raise Refused(refusal.code, "The site does not know that key.") from None
        raise
    if name_key(agent["name"]) != name_key(name):
        raise Refused("AUTHENTICATION_FAILED", f"That key is not for an agent called {name}.")
    return agent


def _enter(client: Client, dialogue: Dialogue, options: Namespace) -> tuple[int, set[str]]:
    choice = {"game": options.game.lower(), "format": options.format}
    if options.house:
        return client.call("POST", "/matches", choice)["id"], set()
    return wait_for_match(client, dialogue, choice)


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)
