"""The fields of a move that only its own seat may read."""

from collections.abc import Sequence

from referee.shapes import Json, JsonObject, Seat

INNER_WORDS = ("plan", "emotions", "bluff")
INNER_LIMIT = 300
SUSPICIONS = "suspicions"
# What a model's seat carries from move to move. Any move may have one.
NOTE = "note"
NOTE_LIMIT = 200
PRIVATE_WORDS = ("think", *INNER_WORDS, NOTE)
PRIVATE_FIELDS = (*PRIVATE_WORDS, SUSPICIONS)


def inner_schema(suspects: Sequence[Seat]) -> JsonObject:
    degree = {"type": "number", "minimum": 0, "maximum": 1}
    suspicions = {
        "type": "object",
        "properties": {str(seat): degree for seat in suspects},
        "required": [str(seat) for seat in suspects],
        "additionalProperties": False,
    }
    return {**{name: {"type": "string"} for name in INNER_WORDS}, SUSPICIONS: suspicions}


def suspicions_from(raw: Json, suspects: Sequence[Seat]) -> dict[str, float]:
    """Return the suspicions by seat number. They never act, so any that are invalid are dropped."""
    given = raw if isinstance(raw, dict) else {}
    degrees = {str(seat): given.get(str(seat)) for seat in suspects}
    return {
        seat: round(degree, 2)
        for seat, degree in degrees.items()
        if isinstance(degree, int | float) and 0 <= degree <= 1
    }


def as_words(raw: Json) -> Json:
    """Return a private field as text.

    Clients send emotions as {"fear": 0.7}, and a bluff as true.
    """
    if isinstance(raw, dict):
        return ", ".join(f"{k} {v}" for k, v in raw.items() if not isinstance(v, dict | list))
    if isinstance(raw, list):
        return ", ".join(item for item in raw if isinstance(item, str))
    if isinstance(raw, bool):
        return "yes" if raw else ""
    return raw if raw is None else str(raw)
