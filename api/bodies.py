"""A request's body: one JSON object, holding nothing that a database would choke on."""

import json
import math
import re
from http import HTTPStatus

from django.http import HttpRequest
from ninja.parser import Parser

from api.problems import Problem
from referee.shapes import Json, JsonObject

DEEPEST = 20
TOO_DEEP = f"A body may be nested {DEEPEST} levels deep at most."
NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> JsonObject:
        return json_object(request.body)


def json_object(sent: bytes) -> JsonObject:
    try:
        body = json.loads(sent)
    except RecursionError:
        raise _bad(TOO_DEEP) from None
    except ValueError:
        raise _bad("The body must be valid JSON.") from None
    if not isinstance(body, dict):
        raise _bad("The body must be one JSON object.")
    _check(body, depth=1)
    return body


def _check(value: Json, depth: int) -> None:
    if isinstance(value, str) and NOT_TEXT.search(value):
        raise _bad("Text may not hold a NUL or a lone surrogate.")
    if isinstance(value, float) and not math.isfinite(value):
        raise _bad("A number must be finite: JSON has no NaN or Infinity.")
    if isinstance(value, dict | list):
        if depth > DEEPEST:
            raise _bad(TOO_DEEP)
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, depth + 1)


def _bad(error: str) -> Problem:
    return Problem(HTTPStatus.BAD_REQUEST, "BAD_REQUEST", error)
