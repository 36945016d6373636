"""Gemini, through the generate_content of google-genai. See docs/developers/architecture.md."""

import json
from functools import cache
from http import HTTPStatus

import httpx2
from google import genai
from google.genai import errors, types

from players.client_pool import CALLS_PER_CLIENT, ClientPool
from players.gemini_errors import translate_error
from players.model import REPLY_TOKEN_CAP, ModelUnavailable, NoAnswer, Prompt, Reply
from players.transport import no_response, time_limit_hooks
from referee.shapes import JsonObject

CUT_OFF_ENDINGS = (types.FinishReason.MAX_TOKENS, types.FinishReason.CONTINUATION)
ORDINARY_ENDINGS = (None, types.FinishReason.STOP, *CUT_OFF_ENDINGS)
NO_FUNCTIONS = types.AutomaticFunctionCallingConfig(disable=True)
BAD_ADDRESS = "GOOGLE_GEMINI_BASE_URL is not an http or https address."
BAD_KEY = "GEMINI_API_KEY holds a character that no key has."
ACCOUNT_LIMITED = (
    "Google has limited or disabled the account of GEMINI_API_KEY under its Prohibited Use Policy."
)


def _content(text: str) -> types.Content:
    return types.Content(role="user", parts=[types.Part(text=text)])


@cache
def _build_types() -> None:
    """Build the SDK's types now. Left to their first use, they would hold up the first match."""
    request = (types.GenerateContentConfig, types.Content, types.Part)
    for each in (*request, types.GenerateContentResponse, types.HttpResponse):
        each.model_rebuild()


class Gemini:
    key = "gemini"

    def __init__(
        self,
        name: str,
        *,
        api_key: str,
        base_url: str,
        thinking_level: str,
        timeout: float,
        max_tokens: int = REPLY_TOKEN_CAP,
    ) -> None:
        self.name, self._max_tokens = name, max_tokens
        # Such a key fails inside the client, where it would pass for an outage.
        self._key_is_sendable = api_key.isascii() and api_key.strip().isprintable()
        self._thinking = (
            types.ThinkingConfig(thinking_level=types.ThinkingLevel(thinking_level))
            if thinking_level
            else None
        )
        limits = httpx2.Limits(max_connections=CALLS_PER_CLIENT)
        # Or else each client would load every certificate three times.
        trust = httpx2.create_ssl_context()
        hooks = time_limit_hooks(timeout)
        options = types.HttpOptions(
            base_url=base_url or None,
            timeout=int(timeout * 1000),
            client_args={"limits": limits, "verify": trust, "event_hooks": hooks},
            async_client_args={"verify": trust, "ssl": trust},
        )
        self._clients = ClientPool(
            lambda: genai.Client(api_key=api_key, vertexai=False, http_options=options)
        )
        _build_types()

    def reply(self, prompt: Prompt) -> Reply:
        if not self._key_is_sendable:
            raise ModelUnavailable(BAD_KEY)
        config = types.GenerateContentConfig(
            system_instruction=_content(prompt.system),
            response_mime_type="application/json",
            response_json_schema=prompt.schema,
            max_output_tokens=self._max_tokens,
            thinking_config=self._thinking,
            automatic_function_calling=NO_FUNCTIONS,
            # The SDK's own reading takes a quarter of the call's CPU time. It would also follow
            # a reply that ends in CONTINUATION with more requests, which no meter had counted.
            should_return_http_response=True,
        )
        # `from None` throughout: a provider's error may quote the prompt, and errors get logged.
        try:
            with self._clients.borrowed() as client:
                response = client.models.generate_content(
                    model=self.name, contents=_content(prompt.user), config=config
                )
            assert response.sdk_http_response
            return _reply_from(json.loads(response.sdk_http_response.body or "{}"))
        except errors.APIError as error:
            if error.code == HTTPStatus.GATEWAY_TIMEOUT:
                raise NoAnswer("HTTP 504", self._max_tokens, error.message or "") from None
            raise translate_error(error, self.name) from None
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise ModelUnavailable(BAD_ADDRESS) from None
        except httpx2.RequestError as error:
            raise no_response(error, self._max_tokens) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise NoAnswer("an answer that could not be read", self._max_tokens) from None


def _reply_from(response: JsonObject) -> Reply:
    usage = response.get("usageMetadata") or {}
    candidate = (response.get("candidates") or [{}])[0]
    ending = candidate.get("finishReason")
    if ending == types.FinishReason.PUP_LIMITED_DISABLED:
        raise ModelUnavailable(ACCOUNT_LIMITED, str(candidate.get("finishMessage") or ""))
    parts = (candidate.get("content") or {}).get("parts") or []
    refused = bool((response.get("promptFeedback") or {}).get("blockReason"))
    thinking = int(usage.get("thoughtsTokenCount") or 0)
    return Reply(
        text="".join(part.get("text") or "" for part in parts if not part.get("thought")),
        input_tokens=int(usage.get("promptTokenCount") or 0),
        output_tokens=int(usage.get("candidatesTokenCount") or 0) + thinking,
        cut_off=ending in CUT_OFF_ENDINGS,
        blocked=refused or ending not in ORDINARY_ENDINGS,
        has_thinking=bool(thinking),
    )
