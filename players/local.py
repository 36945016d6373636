"""Any OpenAI-compatible server: llama.cpp, Ollama, vLLM."""

import httpx2

from players.model import (
    CONNECTIONS,
    REPLY_TOKEN_CAP,
    ModelBusy,
    ModelUnavailable,
    Prompt,
    Reply,
    is_passing,
)
from referee.moves import SAY_LIMIT
from referee.shapes import JsonObject


class LocalModel:
    key = "local"

    def __init__(self, name: str, *, url: str, timeout: float) -> None:
        self.name = name
        # Servers document their address both with and without the version.
        self._url = f"{url.rstrip('/').removesuffix('/v1')}/v1/chat/completions"
        limits = httpx2.Limits(max_connections=CONNECTIONS)
        self._client = httpx2.Client(timeout=timeout, limits=limits)

    def reply(self, prompt: Prompt) -> Reply:
        schema = {"name": "reply", "strict": True, "schema": _with_bounded_text(prompt.schema)}
        request = {
            "model": self.name,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
            "max_tokens": REPLY_TOKEN_CAP,
        }
        try:
            response = self._client.post(self._url, json=request)
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise ModelUnavailable("LOCAL_MODEL_URL is not an http or https address.") from None
        except httpx2.RequestError as error:
            raise ModelBusy(f"no answer, {type(error).__name__}") from None
        if is_passing(response.status_code):
            delay = response.headers.get("Retry-After", "")
            raise ModelBusy(f"HTTP {response.status_code}", int(delay) if delay.isdecimal() else 0)
        if response.status_code == 400 and "context" in response.text:
            raise ModelUnavailable(f"The prompt is too long for the context of {self.name}.")
        if not response.is_success:
            raise ModelUnavailable(
                f"The server at LOCAL_MODEL_URL refused {self.name} "
                f"with HTTP {response.status_code}."
            )
        try:
            return _reply_from(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelBusy("an answer that could not be read") from None


def _with_bounded_text(schema: JsonObject) -> JsonObject:
    """Small models ramble until the token cap, and these servers can stop them."""
    properties = {
        name: {**field, "maxLength": SAY_LIMIT} if field == {"type": "string"} else field
        for name, field in schema["properties"].items()
    }
    return {**schema, "properties": properties}


def _reply_from(completion: JsonObject) -> Reply:
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    return Reply(
        text=str(choice["message"].get("content") or ""),
        input_tokens=int(usage.get("prompt_tokens") or 0),
        output_tokens=int(usage.get("completion_tokens") or 0),
        cut_off=choice.get("finish_reason") == "length",
        blocked=choice.get("finish_reason") == "content_filter",
    )
