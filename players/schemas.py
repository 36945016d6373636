"""Pieces of JSON Schema that both Gemini and OpenAI's strict mode accept."""

from collections.abc import Iterable

from referee.shapes import JsonObject

TEXT = {"type": "string"}
NUMBER = {"type": "number"}


def one_of(words: Iterable[str]) -> JsonObject:
    return {"type": "string", "enum": list(words)}


def object_of(fields: JsonObject) -> JsonObject:
    """Return an object with exactly these fields, all required, as strict mode demands."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
