"""Noticing a server that drops the start of a long prompt and answers anyway, as Ollama does."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from players.model import ModelUnavailable, Prompt, Reply

# No context is this small, so a lower count is missing, made up, or of what was not cached.
SMALLEST_CONTEXT = 256
USUAL_CONTEXT_STEP = 2048
REMEDY = "Give it a context of 16384: OLLAMA_CONTEXT_LENGTH for Ollama, or -c for llama.cpp."


class ContextTooSmall(ModelUnavailable):
    """The server refused the prompt for its length, or read only a part of it."""


class TruncationCheck:
    """Checks one server's token counts. A doubtful one is settled by an uncacheable request."""

    def __init__(self, send: Callable[[Prompt], Reply]) -> None:
        self._send = send
        self._words_known_to_fit = 0

    def reply(self, prompt: Prompt) -> Reply:
        """Send a prompt, and raise ContextTooSmall if the server read only a part of it."""
        first, words = self._send(prompt), _words_in(prompt)
        is_doubtful = _is_short(first, words) or _fills_a_context(first)
        if not is_doubtful or words <= self._words_known_to_fit:
            return first
        mark = f"Request {secrets.token_hex(8)}."
        second = self._send(replace(prompt, system=f"{mark}\n{prompt.system}"))
        both = replace(
            first,
            input_tokens=first.input_tokens + second.input_tokens,
            output_tokens=first.output_tokens + second.output_tokens,
            dollars=first.dollars + second.dollars,
        )
        # The second prompt was longer, so only a full context gives the same count again.
        if second.input_tokens == first.input_tokens or _is_short(second, words):
            error = ContextTooSmall(
                f"The server at LOCAL_MODEL_URL read only {second.input_tokens:,} tokens of a "
                f"longer prompt, and dropped the start, which holds the rules. {REMEDY}"
            )
            error.billed = both
            raise error
        if _is_short(first, words):
            # This server leaves cached tokens uncounted, and need not be asked twice each time.
            self._words_known_to_fit = words
        return both


def _words_in(prompt: Prompt) -> int:
    """Count a prompt's words. In any script, a tokenizer makes at least one token of each."""
    words = f"{prompt.system} {prompt.user}".split()
    return sum(any(map(str.isalnum, word)) for word in words)


def _is_short(reply: Reply, words: int) -> bool:
    return SMALLEST_CONTEXT <= reply.input_tokens < words


def _fills_a_context(reply: Reply) -> bool:
    """Return whether the input count is a usual context size, or one less, as a cut prompt's is."""
    return reply.input_tokens > 0 and (reply.input_tokens + 1) % USUAL_CONTEXT_STEP <= 1
