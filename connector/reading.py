"""A stream of input, cut into replies: a JSON object over any number of lines, or else a line."""

import codecs
import os
import re
import time
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

SECONDS_TO_FINISH_A_REPLY = 3
CHUNKS_READ_AHEAD = 64

_STRING_OR_BRACKET = re.compile(r'"(?:\\.|[^"\\])*"?|[{}\[\]]', re.DOTALL)
# Models like to put their JSON in a Markdown fence.
_PADDING = re.compile(r"(?:\s|```(?:json)?)*")


class Reader:
    def __init__(self, descriptor: int) -> None:
        self._chunks: Queue[bytes] = Queue(CHUNKS_READ_AHEAD)
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        self._text = ""
        self._heard_at = time.monotonic()
        self._is_closed = False
        Thread(target=self._listen, args=[descriptor], daemon=True).start()

    @property
    def has_ended(self) -> bool:
        """Whether the input is closed, and every reply has been taken."""
        self._receive(0)
        return self._is_closed and not self._text

    def next(self, seconds: float) -> str | None:
        """Return the next reply, or None if none comes in that time."""
        give_up_at = time.monotonic() + seconds
        while not (length := _length_of_first(self._text)):
            if not self._receive(max(0, give_up_at - time.monotonic())):
                # A missing brace or line break must not swallow the replies that follow.
                is_stalled = time.monotonic() - self._heard_at > SECONDS_TO_FINISH_A_REPLY
                length = len(self._text) if is_stalled or self._is_closed else 0
                break
        reply, self._text = self._text[:length], _unpadded(self._text[length:])
        return reply.strip() or None

    def _receive(self, seconds: float) -> bool:
        if self._is_closed:
            return False
        try:
            chunk = self._chunks.get(timeout=seconds)
        except Empty:
            return False
        self._text = _unpadded(self._text + self._decoder.decode(chunk))
        self._heard_at, self._is_closed = time.monotonic(), not chunk
        return True

    def _listen(self, descriptor: int) -> None:
        # Not sys.stdin: a thread that holds its lock makes Python abort on the way out.
        with suppress(OSError):
            while chunk := os.read(descriptor, 65536):
                self._chunks.put(chunk)
        self._chunks.put(b"")


def _unpadded(text: str) -> str:
    return _PADDING.sub("", text, count=1)


def _length_of_first(text: str) -> int:
    """Return the length of the text's first reply, or 0 while that is unfinished."""
    if not text.startswith(("{", "[")):
        return text.find("\n") + 1
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
        if depth == 0:
            return token.end()
    return 0
