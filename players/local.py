"""Any OpenAI-compatible server: llama.cpp, Ollama, vLLM, LM Studio, OpenRouter."""

from urllib.parse import urlsplit, urlunsplit

import httpx2

from players.local_errors import error_in
from players.local_usage import billed_dollars, output_tokens, reasoning_tokens
from players.model import (
    CONNECTIONS,
    REPLY_TOKEN_CAP,
    ModelBusy,
    ModelUnavailable,
    NoAnswer,
    Prompt,
    Reply,
)
from players.transport import no_response, time_limit_hooks
from players.truncation import TruncationCheck
from referee.moves import SAY_LIMIT
from referee.shapes import Json, JsonObject

# OpenAI's thinking models take only the newer name, which some other servers ignore.
OLDER_CAP_FIELD, NEWER_CAP_FIELD = "max_tokens", "max_completion_tokens"


class LocalModel:
    key = "local"

    def __init__(
        self,
        name: str,
        *,
        url: str,
        timeout: float,
        api_key: str = "",
        reasoning: str = "",
        max_tokens: int = REPLY_TOKEN_CAP,
    ) -> None:
        self.name, self._url = name, _completions_url(url)
        self._reasoning = {"reasoning_effort": reasoning} if reasoning else {}
        self._cap_field, self._max_tokens = OLDER_CAP_FIELD, max_tokens
        self._client = httpx2.Client(
            timeout=timeout,
            event_hooks=time_limit_hooks(timeout),
            limits=httpx2.Limits(max_connections=CONNECTIONS),
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
        )
        self._checked = TruncationCheck(self._send)

    def reply(self, prompt: Prompt) -> Reply:
        return self._checked.reply(prompt)

    def _send(self, prompt: Prompt) -> Reply:
        cap_field = self._cap_field
        response = self._post(prompt, cap_field)
        if error := error_in(response):
            if error.is_block:
                return Reply("", blocked=True)
            if cap_field == OLDER_CAP_FIELD and error.mentions(f"use '{NEWER_CAP_FIELD}'"):
                self._cap_field = NEWER_CAP_FIELD
                return self._send(prompt)
            raise error.translate(self.name)
        try:
            return _reply_from(response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise NoAnswer(
                "an answer that could not be read", self._max_tokens, response.text
            ) from None

    def _post(self, prompt: Prompt, cap_field: str) -> httpx2.Response:
        schema = {"name": "reply", "strict": True, "schema": _with_bounded_text(prompt.schema)}
        request = {
            "model": self.name,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
            cap_field: self._max_tokens,
            **self._reasoning,
        }
        try:
            return self._client.post(self._url, json=request)
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise ModelUnavailable("LOCAL_MODEL_URL is not an http or https address.") from None
        except httpx2.RequestError as error:
            raise no_response(error, self._max_tokens) from None


def _completions_url(base: str) -> str:
    """Return the chat completions address. Only a bare host gets /v1 added."""
    scheme, host, path, query, _ = urlsplit(base)
    path = (path.rstrip("/") or "/v1").removesuffix("/chat/completions")
    return urlunsplit((scheme, host, f"{path}/chat/completions", query, ""))


def _with_bounded_text(schema: JsonObject) -> JsonObject:
    """Limit the length of a schema's text fields, since small models ramble until the token cap."""
    properties = {
        name: {**field, "maxLength": SAY_LIMIT} if field == {"type": "string"} else field
        for name, field in schema["properties"].items()
    }
    return {**schema, "properties": properties}


def _reply_from(completion: JsonObject) -> Reply:
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    message, ending = choice["message"], choice.get("finish_reason")
    if ending == "error":
        raise ModelBusy("an error in mid-reply", 0, str(choice.get("error") or ""))
    text = _text_of(message.get("content"))
    thinking = (
        message.get("reasoning") or message.get("reasoning_content") or reasoning_tokens(usage)
    )
    return Reply(
        text=text,
        input_tokens=int(usage.get("prompt_tokens") or 0),
        output_tokens=output_tokens(usage),
        cut_off=ending == "length",
        blocked=ending == "content_filter" or bool(message.get("refusal")),
        has_thinking=bool(thinking) or "<think>" in text,
        dollars=billed_dollars(usage),
    )


def _text_of(content: Json) -> str:
    """Return a message's text. Some servers send a list of parts, with the thinking as one."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content or "")
