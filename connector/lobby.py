"""Waiting for a match to start."""

import time
from contextlib import suppress

from connector import output
from connector.client import Client, JsonObject, Refused
from connector.dialogue import Dialogue, InputEnded

POLL_SECONDS = 1


def wait_for_match(client: Client, dialogue: Dialogue, choice: JsonObject) -> tuple[int, set[str]]:
    """Wait in a lobby, and return its match's id and the names announced so far."""
    lobby = client.call("POST", "/lobbies", choice)
    path = f"/lobbies/{lobby['id']}"
    output.note(f"In a lobby for {lobby['game']}. The house fills it at {lobby['starts_at']}.")
    announced: set[str] = set()
    try:
        while True:
            for name in lobby["agents"]:
                if name not in announced:
                    output.message("AGENT_JOINED", agentId=name)
            announced = set(lobby["agents"])
            if not lobby["is_open"]:
                break
            if dialogue.has_ended:
                raise InputEnded
            time.sleep(POLL_SECONDS)
            lobby = client.call("GET", path)
    except (InputEnded, KeyboardInterrupt):
        # Or the agent would be seated, and charged, with nobody to play for it.
        with suppress(Refused):
            client.call("DELETE", path)
        raise
    if lobby["match"] is None:
        raise Refused("LOBBY_CLOSED", "The lobby closed with no match.")
    return lobby["match"], announced
