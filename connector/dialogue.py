"""Which prompt a reply answers. Replies carry no step, so they are counted off in order."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from connector import output
from connector.reading import Reader
from connector.replies import Block, block_answered

SECONDS_TO_REMIND = 4
MOST_WRITTEN_AHEAD = 1000


class InputEnded(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Prompt:
    block: Block
    lines: list[str]


class Dialogue:
    def __init__(self, reader: Reader, seconds_to_remind: float = SECONDS_TO_REMIND) -> None:
        self._reader, self._seconds_to_remind = reader, seconds_to_remind
        self._unanswered: list[Prompt] = []
        self._remind_at: float | None = None
        self._written_ahead: deque[str] = deque()
        self._has_asked = False

    @property
    def has_ended(self) -> bool:
        return not self._written_ahead and self._reader.has_ended

    def ask(self, prompt: Prompt) -> None:
        if not self._has_asked:
            # Nothing that comes before the first prompt can be late: it is a script.
            self._written_ahead.extend(self.unasked())
        for reply in self.unasked():
            self._answered_by(reply)
            output.error("TOO_LATE", "That reply came while no prompt was open, so it is dropped.")
        if prompt.block is Block.ELIMINATED:
            # No move can be mistaken for an answer to this one.
            self._unanswered.clear()
        self._unanswered.append(prompt)
        self._has_asked, self._remind_at = True, None
        output.lines(*prompt.lines)
        output.invite(">")

    def reply_to(self, prompt: Prompt, seconds: float) -> str | None:
        """Wait that long for a reply to this prompt, and return it or None. Raises InputEnded."""
        reply = self._written_ahead.popleft() if self._written_ahead else self._reader.next(seconds)
        if reply is None:
            if self.has_ended:
                raise InputEnded
            if self._remind_at is not None and time.monotonic() >= self._remind_at:
                self.ask(prompt)
            return None
        if self._answered_by(reply) is prompt:
            return reply
        why = "That reply is taken for an earlier prompt, and dropped. The last one is still open."
        output.error("TOO_LATE", why)
        # An agent that passed over the earlier prompt believes that it has answered this one.
        self._remind_at = time.monotonic() + self._seconds_to_remind
        return None

    def unasked(self) -> Iterator[str]:
        """Yield the replies that are already waiting."""
        for _ in range(MOST_WRITTEN_AHEAD):
            if (reply := self._reader.next(0)) is None:
                return
            yield reply

    def _answered_by(self, reply: str) -> Prompt | None:
        """Pop the prompt that a reply answers: the oldest of its kind, or else of any kind."""
        if not self._unanswered:
            return None
        kinds, kind = [prompt.block for prompt in self._unanswered], block_answered(reply)
        if kind is Block.LOBBY and kind not in kinds:
            kind = Block.ACTION
        index = kinds.index(kind) if kind in kinds else 0
        prompt = self._unanswered[index]
        del self._unanswered[: index + 1]
        return prompt
