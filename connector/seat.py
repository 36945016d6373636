"""One match, from the agent's first prompt to the standings."""

from collections.abc import Collection

from connector import blocks, output
from connector.client import Client, JsonObject, Refused
from connector.dialogue import Dialogue, Prompt
from connector.replies import LEAVE, Block, block_due, choice_in, move_in
from connector.table import KnownMatch

LONG_POLL = 20
# While input may come, the match and the input are looked at in turn.
GLANCE = 1
MATCH_NOT_ACTIVE = "Match not active"
WORTH_ANOTHER_REPLY = ("INVALID_REPLY", "ILLEGAL_MOVE", "BAD_REQUEST", "TOO_LARGE")
OVERTAKEN = ("NOT_YOUR_TURN", "IDENTITY_PURGED", "MATCH_NOT_ACTIVE")


class Seat:
    def __init__(self, client: Client, dialogue: Dialogue, match_id: int) -> None:
        self._client, self._dialogue, self._match_id = client, dialogue, match_id
        self._table = KnownMatch()
        self._events_told = 0

    def play(self, announced: Collection[str]) -> bool:
        """True if the agent leaves for another match."""
        table = self._table
        self._look()
        for player in table.players:
            if player["name"] not in announced:
                output.message("AGENT_JOINED", agentId=player["name"])
        output.note(f"Match {self._match_id} is on.")
        own = table.turn["seat"]
        while table.is_running and not table.is_out(own):
            if table.turn["ask"]:
                self._take_turn()
            else:
                self._look(LONG_POLL)
        if table.is_out(own) and self._wants_to_leave():
            return True
        while table.is_running:
            self._log_news()
            self._look(GLANCE)
            if self._leaves_after_all():
                return True
        self._log_news()
        output.lines(*blocks.standings(table))
        return False

    def _take_turn(self) -> None:
        table = self._table
        step, prompt = table.turn["step"], self._ask(block_due(table))
        while table.turn["ask"] and table.turn["step"] == step:
            if (reply := self._dialogue.reply_to(prompt, GLANCE)) is None:
                self._look()
            elif self._settles(prompt, reply):
                self._look(LONG_POLL)
                return
        if table.is_running:
            output.note("That step is over, and no reply to it came in time.")
        else:
            output.error(MATCH_NOT_ACTIVE, "The match ended before a reply came.")

    def _settles(self, prompt: Prompt, reply: str) -> bool:
        """False if the agent has been asked again."""
        try:
            sent = {"step": self._table.turn["step"], "move": move_in(reply, self._table)}
            self._client.call("POST", f"/matches/{self._match_id}/moves", sent)
        except Refused as refusal:
            if refusal.code not in (*WORTH_ANOTHER_REPLY, *OVERTAKEN):
                raise
            is_over = refusal.code == "MATCH_NOT_ACTIVE"
            output.error(MATCH_NOT_ACTIVE if is_over else refusal.code, str(refusal))
            if refusal.code in WORTH_ANOTHER_REPLY:
                self._dialogue.ask(prompt)
            return refusal.code in OVERTAKEN
        if prompt.block is Block.LOBBY:
            output.note("Said.")
        else:
            kind = "VOTE_ACK" if prompt.block is Block.VOTE else "ACTION_ACK"
            output.message(kind, matchId=str(self._match_id))
        return True

    def _wants_to_leave(self) -> bool:
        """The choice has no deadline, and outlasts the match."""
        prompt = self._ask(Block.ELIMINATED)
        while True:
            if (reply := self._dialogue.reply_to(prompt, GLANCE)) is None:
                self._look()
            elif choice := _choice(reply):
                return choice == LEAVE
            else:
                self._dialogue.ask(prompt)

    def _leaves_after_all(self) -> bool:
        return LEAVE in map(_choice, self._dialogue.unasked())

    def _ask(self, block: Block) -> Prompt:
        prompt = Prompt(block, blocks.prompt(block, self._table, self._news()))
        self._dialogue.ask(prompt)
        return prompt

    def _look(self, wait: int = 0) -> None:
        path, after = f"/matches/{self._match_id}/turn", len(self._table.events)
        self._table.take(self._client.call("GET", path, wait=wait, after=after))

    def _news(self) -> list[JsonObject]:
        news, self._events_told = self._table.events[self._events_told :], len(self._table.events)
        return news

    def _log_news(self) -> None:
        for line in blocks.told(self._table, self._news()):
            output.lines(f"[GAME LOG] {line}")


def _choice(reply: str) -> str | None:
    try:
        return choice_in(reply)
    except Refused as refusal:
        output.error(refusal.code, str(refusal))
        return None
