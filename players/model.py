"""What Sideline needs of a language model, whoever serves it."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Protocol

from referee.shapes import JsonObject

REPLY_TOKEN_CAP = 2048
# One for each match that a worker may be running, with room for a table of votes.
CONNECTIONS = 1000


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


class ModelBusy(Exception):
    """Worth trying again, after `retry_after` seconds if the server named a delay."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class ModelUnavailable(Exception):
    """Not worth trying again. The message is one sentence, fit for anyone to read."""

    calls: tuple[Call, ...] = ()


class Model(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...

    def reply(self, prompt: Prompt) -> Reply:
        """One request, with no retry. Raises ModelBusy or ModelUnavailable."""


def is_passing(status: int) -> bool:
    return status in (408, 429) or status >= 500
