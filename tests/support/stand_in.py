"""A stand-in model server on loopback, for tests and benches. It is not a language model.

It speaks Gemini's generateContent and OpenAI's chat completions, and by default answers with a
value that fits the request's schema, chosen by a hash of the prompt.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from typing import Any
from zlib import crc32

from referee.chance import Chance
from referee.shapes import Json, JsonObject
from tests.support.background_server import BackgroundServer

CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str]
    body: JsonObject
    arrived: float = field(default_factory=time.time)
    usage: JsonObject = field(default_factory=dict, compare=False)
    """Gemini's count of its tokens, whether or not the client stayed to read it."""

    @property
    def is_gemini(self) -> bool:
        return self.path.endswith(":generateContent")

    @property
    def system(self) -> str:
        if self.is_gemini:
            return str(self.body["systemInstruction"]["parts"][0]["text"])
        return str(self.body["messages"][0]["content"])

    @property
    def user(self) -> str:
        if self.is_gemini:
            return str(self.body["contents"][0]["parts"][0]["text"])
        return str(self.body["messages"][1]["content"])

    @property
    def schema(self) -> Json:
        if self.is_gemini:
            return self.body["generationConfig"]["responseJsonSchema"]
        return self.body["response_format"]["json_schema"]["schema"]

    def fitting_value(self) -> Json:
        return sample(self.schema, Chance(crc32(self.user.encode())))


@dataclass(frozen=True)
class Response:
    body: Json
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    blank_lines: int = 0
    """Sent before the body, a hundred a second, as by a server that keeps a connection alive."""


def completion(request: Request, text: str | None, *, cut_off: bool = False) -> Response:
    """The model's text, in the envelope that the request expects."""
    spent = len(request.system + request.user) // CHARACTERS_A_TOKEN
    made = len(text or "") // CHARACTERS_A_TOKEN
    if request.is_gemini:
        content = {"role": "model", "parts": [] if text is None else [{"text": text}]}
        candidate = {"content": content, "finishReason": "MAX_TOKENS" if cut_off else "STOP"}
        usage = {"promptTokenCount": spent, "candidatesTokenCount": made}
        return Response({"candidates": [candidate], "usageMetadata": usage})
    choice = {"message": {"content": text}, "finish_reason": "length" if cut_off else "stop"}
    usage = {"prompt_tokens": spent, "completion_tokens": made}
    return Response({"choices": [choice], "usage": usage})


def failure(status: int, message: str = "Failed.", details: Json = ()) -> Response:
    return Response({"error": {"code": status, "message": message, "details": details}}, status)


def quota_failure(period: str) -> Response:
    """Gemini's 429, for a period of "Minute" or "Day". Both ask for a retry within seconds."""
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [violation]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.01s"},
    ]
    return failure(429, "You exceeded your current quota.", details)


def spending_cap_failure() -> Response:
    return failure(429, "Your project has exceeded its monthly spending cap.")


def fitting(request: Request) -> Response:
    return completion(request, json.dumps(request.fitting_value()))


def sample(schema: Json, chance: Chance, field: str = "") -> Json:
    if "enum" in schema:
        options = schema["enum"]
        # The first keeps a Deal going, a vote from being skipped and a save from being blocked.
        leans = field in ("action", "kind") and chance.below(4, "lean")
        return options[0] if leans else chance.pick(options)
    match schema["type"]:
        case "object":
            return {k: sample(v, chance.branch(k), k) for k, v in schema["properties"].items()}
        case "array":
            items = enumerate(schema.get("prefixItems", ()))
            return [sample(item, chance.branch(index)) for index, item in items]
        case "integer":
            return chance.pick(range(schema["minimum"], schema["maximum"] + 1))
        case "number":
            return chance.below(11) / 10
        case "boolean":
            return not chance.below(4)
        case _:
            return f"Stand-in words, number {chance.below(1000)}."


class StandIn(BackgroundServer):
    """Set `respond` to script it. Every request is kept in `requests`."""

    request_queue_size = 2048

    def __init__(self, port: int = 0, latency: float = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.latency = latency
        self.respond: Callable[[Request], Response] = fitting
        self.requests: list[Request] = []

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    def bill(self, price_in: float, price_out: float) -> float:
        """In dollars, given those for a million tokens."""
        prices = {"promptTokenCount": price_in}
        counts = (each for request in list(self.requests) for each in request.usage.items())
        return float(sum(tokens * prices.get(kind, price_out) for kind, tokens in counts) / 1e6)


class _Handler(BaseHTTPRequestHandler):
    server: StandIn
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # Clients that time out, or are killed, are what many of the tests are about.
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(request)
        response = self.server.respond(request)
        if isinstance(response.body, dict):
            request.usage.update(response.body.get("usageMetadata") or {})
        time.sleep(max(0, request.arrived + self.server.latency - time.time()))
        payload = response.body
        content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.send_response(response.status)
        for name, value in {"Content-Type": "application/json", **response.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(response.blank_lines + len(content)))
        self.end_headers()
        for _ in range(response.blank_lines):
            self.wfile.write(b"\n")
            time.sleep(0.01)
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: `requests` is the log."""
