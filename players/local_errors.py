"""What the errors of an OpenAI-compatible server mean. No two servers shape them alike."""

from dataclasses import dataclass

import httpx2

from players.model import ModelBusy, ModelUnavailable, is_temporary
from players.truncation import REMEDY, ContextTooSmall
from referee.shapes import Json, JsonObject

BLOCK_CODES = ("content_filter", "invalid_prompt")


@dataclass(frozen=True)
class ServerError:
    status: int
    message: str
    code: str
    is_block: bool
    """A filter refused this one prompt. That is a bad reply, and says nothing of the server."""
    retry_after: int

    def translate(self, model_name: str) -> ModelBusy | ModelUnavailable:
        if self.status == 402 or self.code == "insufficient_quota":
            cause = "The account of LOCAL_MODEL_KEY has no credit left."
        elif is_temporary(self.status):
            return ModelBusy(f"HTTP {self.status}", self.retry_after, self.message)
        elif self.status in (401, 403):
            cause = "The server at LOCAL_MODEL_URL wants a valid key in LOCAL_MODEL_KEY."
        elif self.status == 400 and self.mentions("context"):
            cause = f"The prompt is too long for the context of {model_name}. {REMEDY}"
            return ContextTooSmall(cause, self.message)
        elif self.status in (400, 422) and self.mentions("reasoning", "think"):
            cause = f"{model_name} does not take the level in LOCAL_MODEL_REASONING."
        else:
            cause = f"The server at LOCAL_MODEL_URL refused {model_name} with HTTP {self.status}."
        return ModelUnavailable(cause, self.message)

    def mentions(self, *words: str) -> bool:
        return any(word in f"{self.code} {self.message}".lower() for word in words)


def error_in(response: httpx2.Response) -> ServerError | None:
    try:
        body = _as_object(response.json())
    except ValueError:
        body = {}
    given = body.get("error")
    if response.is_success and not given:
        return None
    error = {"message": given} if isinstance(given, str) else _as_object(given) or body
    code, status = error.get("code"), response.status_code
    if response.is_success:
        # OpenRouter has sent 200 by the time that the model fails.
        status = code if isinstance(code, int) else 502
    delay = response.headers.get("Retry-After", "")
    return ServerError(
        status,
        message=str(error.get("message") or response.text),
        code=str(code),
        is_block=code in BLOCK_CODES or "flagged_input" in _as_object(error.get("metadata")),
        retry_after=int(delay) if delay.isdecimal() else 0,
    )


def _as_object(value: Json) -> JsonObject:
    return value if isinstance(value, dict) else {}
