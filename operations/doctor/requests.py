"""Doctor's requests to the model. They hold no coach's text, so errors are shown in full."""

import time
from collections.abc import Sequence

from django.conf import settings

from calls.connections import database_is_up
from calls.metering import log_calls
from calls.models import Lane
from commands.requirements import is_migrated
from players.model import Call, ModelBusy, ModelUnavailable, Prompt, Reply, failed_call
from players.model_engine import ModelEngine

LONGEST_MESSAGE = 600


def ask(engine: ModelEngine, prompt: Prompt) -> tuple[Reply, float]:
    """Send one request with no retry, and return the reply and its seconds. Log only a failure."""
    engine.admit()
    started = time.monotonic()
    try:
        return engine.model.reply(prompt), time.monotonic() - started
    except (ModelBusy, ModelUnavailable) as error:
        log([failed_call(prompt, error, time.monotonic() - started)])
        raise


def explained(error: ModelBusy | ModelUnavailable, advice: str = "") -> str:
    cause = f"It is busy or down ({error})." if isinstance(error, ModelBusy) else str(error)
    message = "".join(filter(str.isprintable, " ".join(error.provider_message.split())))
    # Some servers repeat the key that they refuse, and this output gets pasted into bug reports.
    for key in filter(None, (settings.ENGINE.gemini_api_key, settings.ENGINE.local_key)):
        message = message.replace(key, "[the key]")
    said = message and f"The provider said: {message[:LONGEST_MESSAGE]}"
    return " ".join(filter(None, (cause, advice, said)))


def has_database() -> bool:
    """Whether the database is up and migrated. The model can be checked without one."""
    return database_is_up() and is_migrated()


def log(calls: Sequence[Call]) -> None:
    if has_database():
        log_calls(calls, Lane.PLAY, "doctor")
