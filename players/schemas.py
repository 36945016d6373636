"""Pieces of JSON Schema that both Gemini and OpenAI's strict mode accept."""

from collections.abc import Iterable

from referee.shapes import JsonObject

TEXT = {"type": "string"}


def one_of(words: Iterable[str]) -> JsonObject:
    return {"type": "string", "enum": list(words)}


def object_of(fields: JsonObject) -> JsonObject:
    """Strict mode refuses an object that has an optional field, or that allows others."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
