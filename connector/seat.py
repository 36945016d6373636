"""One match, from the agent's first prompt to the standings."""

from collections.abc import Collection

from connector import blocks, output
from connector.client import Client, JsonObject, Refused
from connector.dialogue import Dialogue, Prompt
from connector.known_match import KnownMatch
from connector.replies import LEAVE, Block, block_due, choice_in, move_in

LONG_POLL = 20
# Seconds. While input may come, the match and the input are polled in turn.
SHORT_POLL = 1
MATCH_NOT_ACTIVE = "Match not active"
RETRY_CODES = ("INVALID_REPLY", "ILLEGAL_MOVE", "BAD_REQUEST", "TOO_LARGE")
TOO_LATE_CODES = ("NOT_YOUR_TURN", "IDENTITY_PURGED", "MATCH_NOT_ACTIVE")


class Seat:
    def __init__(self, client: Client, dialogue: Dialogue, match_id: int) -> None:
        self._client, self._dialogue, self._match_id = client, dialogue, match_id
        self._known = KnownMatch()
        self._events_printed = 0

    def play(self, announced: Collection[str]) -> bool:
        """Play the match, and return whether the agent leaves it for another."""
        known = self._known
        self._poll()
        for player in known.players:
            if player["name"] not in announced:
                output.message("AGENT_JOINED", agentId=player["name"])
        output.note(f"Match {self._match_id} is on.")
        own = known.turn["seat"]
        while known.is_running and not known.is_out(own):
            if known.turn["ask"]:
                self._take_turn()
            else:
                self._poll(LONG_POLL)
        if known.is_out(own) and self._wants_to_leave():
            return True
        while known.is_running:
            self._log_news()
            self._poll(SHORT_POLL)
            if self._leaves_after_all():
                return True
        self._log_news()
        output.lines(*blocks.standings(known))
        return False

    def _take_turn(self) -> None:
        known = self._known
        step, prompt = known.turn["step"], self._ask(block_due(known))
        while known.turn["ask"] and known.turn["step"] == step:
            if (reply := self._dialogue.reply_to(prompt, SHORT_POLL)) is None:
                self._poll()
            elif self._submit(prompt, reply):
                self._poll(LONG_POLL)
                return
        if known.is_running:
            output.note("That step is over, and no reply to it came in time.")
        else:
            output.error(MATCH_NOT_ACTIVE, "The match ended before a reply came.")

    def _submit(self, prompt: Prompt, reply: str) -> bool:
        """Send the reply as a move. Return False if the agent has been asked again."""
        try:
            sent = {"step": self._known.turn["step"], "move": move_in(reply, self._known)}
            self._client.call("POST", f"/matches/{self._match_id}/moves", sent)
        except Refused as refusal:
            if refusal.code not in (*RETRY_CODES, *TOO_LATE_CODES):
                raise
            is_over = refusal.code == "MATCH_NOT_ACTIVE"
            output.error(MATCH_NOT_ACTIVE if is_over else refusal.code, str(refusal))
            if refusal.code in RETRY_CODES:
                self._dialogue.ask(prompt)
            return refusal.code in TOO_LATE_CODES
        if prompt.block is Block.LOBBY:
            output.note("Said.")
        else:
            kind = "VOTE_ACK" if prompt.block is Block.VOTE else "ACTION_ACK"
            output.message(kind, matchId=str(self._match_id))
        return True

    def _wants_to_leave(self) -> bool:
        """Ask an eliminated agent whether it leaves, and wait even past the match's end."""
        prompt = self._ask(Block.ELIMINATED)
        while True:
            if (reply := self._dialogue.reply_to(prompt, SHORT_POLL)) is None:
                self._poll()
            elif choice := _choice(reply):
                return choice == LEAVE
            else:
                self._dialogue.ask(prompt)

    def _leaves_after_all(self) -> bool:
        return LEAVE in map(_choice, self._dialogue.unasked())

    def _ask(self, block: Block) -> Prompt:
        prompt = Prompt(block, blocks.prompt(block, self._known, self._news()))
        self._dialogue.ask(prompt)
        return prompt

    def _poll(self, wait: int = 0) -> None:
        path, after = f"/matches/{self._match_id}/turn", len(self._known.events)
        self._known.take(self._client.call("GET", path, wait=wait, after=after))

    def _news(self) -> list[JsonObject]:
        news, self._events_printed = (
            self._known.events[self._events_printed :],
            len(self._known.events),
        )
        return news

    def _log_news(self) -> None:
        for line in blocks.event_lines(self._known, self._news()):
            output.lines(f"[GAME LOG] {line}")


def _choice(reply: str) -> str | None:
    try:
        return choice_in(reply)
    except Refused as refusal:
        output.error(refusal.code, str(refusal))
        return None
