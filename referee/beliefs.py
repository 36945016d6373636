"""What a move says that its seat believes and claims.

These fields never act, so any that are invalid are dropped. They hold only numbers and choices,
and become a `belief` event: the seat's secret while the match runs, and public afterwards.
"""

from collections.abc import Sequence

from referee.shapes import Json, JsonObject, Seat

BELIEF, CLAIM, BLUFFING = "belief", "claim", "bluffing"
BELIEF_FIELDS = (BELIEF, CLAIM, BLUFFING)
ABOUT_MESSAGE = (CLAIM, BLUFFING)
UNKNOWN, NO_CLAIM = "unknown", "none"
DEGREE = {"type": "number", "minimum": 0, "maximum": 1}


def belief_schema(topics: Sequence[str], suspects: Sequence[Seat], *, talk: bool) -> JsonObject:
    if topics:
        return {
            BELIEF: {"type": "string", "enum": [*topics, UNKNOWN]},
            CLAIM: {"type": "string", "enum": [*topics, NO_CLAIM]},
        }
    if not suspects:
        return {}
    degrees = {
        "type": "object",
        "properties": {str(seat): DEGREE for seat in suspects},
        "required": [str(seat) for seat in suspects],
        "additionalProperties": False,
    }
    return {BELIEF: degrees, BLUFFING: {"type": "boolean"}} if talk else {BELIEF: degrees}


def beliefs_from(
    raw: JsonObject, topics: Sequence[str], suspects: Sequence[Seat], *, has_message: bool
) -> JsonObject:
    """Return the valid belief fields of a move. A claim or a bluff needs a message."""
    belief, claim = raw.get(BELIEF), raw.get(CLAIM)
    if topics:
        stated = {
            BELIEF: belief in (*topics, UNKNOWN) and belief,
            CLAIM: has_message and claim in topics and claim,
        }
    else:
        stated = {
            BELIEF: degrees_from(belief, suspects),
            BLUFFING: bool(suspects) and has_message and raw.get(BLUFFING) is True,
        }
    return {name: value for name, value in stated.items() if value}


def degrees_from(raw: Json, suspects: Sequence[Seat]) -> dict[str, float]:
    """Return the valid degrees of suspicion, by seat number."""
    given = raw if isinstance(raw, dict) else {}
    degrees = {str(seat): given.get(str(seat)) for seat in suspects}
    return {
        seat: round(degree, 2)
        for seat, degree in degrees.items()
        if type(degree) in (int, float) and degree is not None and 0 <= degree <= 1
    }
