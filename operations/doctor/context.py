"""Whether a local server reads the whole of a long prompt. Ollama drops the start in silence."""

import secrets
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from calls.metering import metered_engine
from calls.models import Lane
from operations.doctor.findings import Finding, Grade
from operations.doctor.requests import ask, explained, log
from players.local import LocalModel
from players.model import CallOutcome, ModelBusy, ModelUnavailable, Prompt, Reply, answered_call
from players.model_engine import ModelEngine
from players.truncation import REMEDY, ContextTooSmall

# About the longest prompt of a match. No tokenizer makes less than one token of a word.
WORDS = 8000
FILLER = ("book", "ball", "vote", "deal", "game", "turn", "move")
SCHEMA = {
    "type": "object",
    "properties": {"number": {"type": "string"}},
    "required": ["number"],
    "additionalProperties": False,
}

finding = partial(Finding, "context")


def check_context() -> Iterator[Finding]:
    engine = metered_engine(Lane.PLAY)
    if not (isinstance(engine, ModelEngine) and engine.key == LocalModel.key):
        return
    # New each time, so that no cache holds the prompt: some servers leave cached tokens uncounted.
    number = str(100_000 + secrets.randbelow(900_000))
    filler = " ".join(islice(cycle(FILLER), WORDS))
    prompt = Prompt(
        f"Remember this for later. The lucky number is {number}.\n{filler}",
        'Reply with one JSON object that has the lucky number as "number".',
        SCHEMA,
    )
    try:
        reply, seconds = ask(engine, prompt)
    except ContextTooSmall as error:
        yield finding(Grade.FAULT, explained(error))
    except (ModelBusy, ModelUnavailable) as error:
        advice = "So the context is unchecked. A slow server needs a longer MODEL_TIMEOUT."
        yield finding(Grade.NOTE, explained(error, advice))
    else:
        recalled = number in reply.text
        outcome = CallOutcome.LEGAL if recalled else CallOutcome.ILLEGAL
        log([answered_call(prompt, outcome, seconds, reply)])
        yield _judge(reply, recalled=recalled)


def _judge(reply: Reply, *, recalled: bool) -> Finding:
    """Judge whether the whole prompt was read, by the server's count or the model's recall."""
    sent = f"a prompt of {WORDS:,} words"
    if reply.input_tokens >= WORDS or recalled:
        return finding(Grade.OK, f"The server read the whole of {sent}.")
    sentence = f"The model could not repeat the start of {sent}, so the server may have dropped it."
    return finding(Grade.FAULT, f"{sentence} {REMEDY}")
