"""Gemini, through google-genai. docs/architecture.md says why this uses generate_content."""

import re
from functools import cache

import httpx2
from google import genai
from google.genai import errors, types

from players.lending import CALLS_A_CLIENT, Clients
from players.model import (
    REPLY_TOKEN_CAP,
    ModelBusy,
    ModelUnavailable,
    Prompt,
    Reply,
    is_passing,
)

ORDINARY_ENDINGS = (None, types.FinishReason.STOP, types.FinishReason.MAX_TOKENS)
BAD_ADDRESS = "GOOGLE_GEMINI_BASE_URL is not an http or https address."
BAD_KEY = "GEMINI_API_KEY holds a character that no key has."


class _QuickToRead:
    """The SDK asks `name in value` of each field, and pydantic reads every field to say no.

    That was a quarter of the CPU time of a call.
    """

    def __contains__(self, name: object) -> bool:
        return False


class _Config(_QuickToRead, types.GenerateContentConfig):
    pass


class _Content(_QuickToRead, types.Content):
    pass


class _Part(_QuickToRead, types.Part):
    pass


def _content(text: str) -> _Content:
    return _Content(role="user", parts=[_Part(text=text)])


@cache
def _build_types() -> None:
    """The SDK leaves each until its first use, which would hold up a process's first match."""
    request = getattr(types, "_GenerateContentParameters", _Config)
    response = (types.GenerateContentResponse, types.GenerateContentResponseUsageMetadata)
    candidate = (types.Candidate, types.Content, types.Part)
    for each in (request, _Config, _Content, _Part, *response, *candidate):
        each.model_rebuild()


class Gemini:
    key = "gemini"

    def __init__(
        self, name: str, *, api_key: str, base_url: str, thinking_level: str, timeout: float
    ) -> None:
        self.name = name
        # Such a key fails inside the client, where it would pass for an outage.
        self._key_is_sendable = api_key.isascii() and api_key.strip().isprintable()
        self._thinking = (
            types.ThinkingConfig(thinking_level=types.ThinkingLevel(thinking_level))
            if thinking_level
            else None
        )
        limits = httpx2.Limits(max_connections=CALLS_A_CLIENT)
        # Or else each client would load every certificate three times.
        trust = httpx2.create_ssl_context()
        options = types.HttpOptions(
            base_url=base_url or None,
            timeout=int(timeout * 1000),
            client_args={"limits": limits, "verify": trust},
            async_client_args={"verify": trust, "ssl": trust},
        )
        self._clients = Clients(
            lambda: genai.Client(api_key=api_key, vertexai=False, http_options=options)
        )
        _build_types()

    def reply(self, prompt: Prompt) -> Reply:
        if not self._key_is_sendable:
            raise ModelUnavailable(BAD_KEY)
        config = _Config(
            system_instruction=_content(prompt.system),
            response_mime_type="application/json",
            response_json_schema=prompt.schema,
            max_output_tokens=REPLY_TOKEN_CAP,
            thinking_config=self._thinking,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        # `from None` throughout: a provider's error may quote the prompt, and errors get logged.
        try:
            with self._clients.borrowed() as client:
                response = client.models.generate_content(
                    model=self.name, contents=_content(prompt.user), config=config
                )
        except errors.APIError as error:
            raise self._translate(error) from None
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol):
            raise ModelUnavailable(BAD_ADDRESS) from None
        except httpx2.RequestError as error:
            raise ModelBusy(f"no answer, {type(error).__name__}") from None
        except RecursionError:
            # The SDK parses the model's text too, and runaway brackets are the model's fault.
            return Reply("", cut_off=True)
        except (ValueError, TypeError):
            raise ModelBusy("an answer that could not be read") from None
        return _reply_from(response)

    def _translate(self, error: errors.APIError) -> Exception:
        details = str(error.details)
        if is_passing(error.code):
            delay = re.search(r"'retryDelay': '(\d+(?:\.\d+)?)s'", details)
            return ModelBusy(f"HTTP {error.code}", float(delay[1]) if delay else 0)
        if error.code in (401, 403) or re.search("API.key", details, re.IGNORECASE):
            return ModelUnavailable("Gemini refused the key in GEMINI_API_KEY.")
        if error.code == 404:
            return ModelUnavailable(f"Gemini has no model {self.name}, which GEMINI_MODEL names.")
        return ModelUnavailable(f"Gemini refused the request with HTTP {error.code}.")


def _reply_from(response: types.GenerateContentResponse) -> Reply:
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    ending = response.candidates[0].finish_reason if response.candidates else None
    refused = bool(response.prompt_feedback and response.prompt_feedback.block_reason)
    return Reply(
        text=response.text or "",
        input_tokens=usage.prompt_token_count or 0,
        output_tokens=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
        cut_off=ending == types.FinishReason.MAX_TOKENS,
        blocked=refused or ending not in ORDINARY_ENDINGS,
    )
