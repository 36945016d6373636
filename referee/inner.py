"""The fields of a move that only its own seat may read."""

from referee.shapes import Json

INNER_WORDS = ("plan", "emotions", "bluff")
INNER_LIMIT = 300
# Private, unlike a `belief`, because stored matches hold it on those terms.
SUSPICIONS = "suspicions"
# What a model's seat carries from move to move. Any move may have one.
NOTE = "note"
NOTE_LIMIT = 200
PRIVATE_WORDS = ("think", *INNER_WORDS, NOTE)
PRIVATE_FIELDS = (*PRIVATE_WORDS, SUSPICIONS)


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
