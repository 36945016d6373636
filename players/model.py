"""What Sideline needs of a language model, whoever serves it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from math import ceil
from typing import Protocol

from referee.shapes import JsonObject

REPLY_TOKEN_CAP = 2048
# One for each match that a worker may be running, with room for a table of votes.
CONNECTIONS = 1000
# Lower than the usual figure, so that a guess at a prompt's tokens is on the high side.
CHARACTERS_A_TOKEN = 3
MOST_TOKENS_A_SECOND = 1000


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str
    schema: JsonObject

    @property
    def digest(self) -> str:
        return sha256(f"{self.system}\0{self.user}".encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    cut_off: bool = False
    blocked: bool = False
    has_thinking: bool = False
    """The model thought before it answered, which counts toward the cap."""
    dollars: float = 0
    """What the server says that it charged, or 0."""


class CallOutcome(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Call:
    """One request to a model. It never holds the text."""

    prompt_digest: str
    outcome: CallOutcome
    seconds: float
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0


def answered_call(prompt: Prompt, outcome: CallOutcome, seconds: float, reply: Reply) -> Call:
    cost = (reply.input_tokens, reply.output_tokens, reply.dollars)
    return Call(prompt.digest, outcome, seconds, *cost)


def failed_call(prompt: Prompt, error: Exception, seconds: float) -> Call:
    """Record a request that failed.

    A refusal is free, and with no answer the tokens are a guess.
    """
    if isinstance(error, ModelUnavailable) and error.billed:
        return answered_call(prompt, CallOutcome.ERROR, seconds, error.billed)
    if not isinstance(error, NoAnswer):
        return Call(prompt.digest, CallOutcome.ERROR, seconds)
    sent = len(prompt.system + prompt.user + str(prompt.schema)) // CHARACTERS_A_TOKEN
    written = min(error.max_tokens, ceil(seconds * MOST_TOKENS_A_SECOND))
    return Call(prompt.digest, CallOutcome.ERROR, seconds, sent, written)


class ModelBusy(Exception):
    """A failure that is worth retrying, after `retry_after` seconds if the server named a delay."""

    def __init__(self, reason: str, retry_after: float = 0, provider_message: str = "") -> None:
        super().__init__(reason)
        self.retry_after, self.provider_message = retry_after, provider_message


class NoAnswer(ModelBusy):
    """The request went out, so the provider may charge for it, and for a reply up to the cap."""

    def __init__(self, reason: str, max_tokens: int, provider_message: str = "") -> None:
        super().__init__(reason, 0, provider_message)
        self.max_tokens = max_tokens


class ModelUnavailable(Exception):
    """A failure that is not worth retrying. The message gives the cause in our words, for staff.

    `provider_message` may quote the prompt, so it is never stored or logged.
    """

    calls: tuple[Call, ...] = ()
    billed: Reply | None = None
    """A reply that came, and that cannot be used."""

    def __init__(self, cause: str = "", provider_message: str = "") -> None:
        super().__init__(cause)
        self.provider_message = provider_message


class QuotaSpent(ModelUnavailable):
    """Every request will be refused until `until`, which is in UTC."""

    def __init__(self, cause: str, provider_message: str = "", *, until: datetime) -> None:
        super().__init__(cause, provider_message)
        self.until = until


class CallRefused(Exception):
    """The site would not send a request, as when its budget is spent."""


class Model(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...

    def reply(self, prompt: Prompt) -> Reply:
        """Send one request, with no retry. Raises ModelBusy or ModelUnavailable."""


def is_temporary(status: int) -> bool:
    return status in (408, 429, 499) or status >= 500
