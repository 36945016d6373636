"""Cutting a message into whole sentences."""

import re

LONGEST_EXCERPT = 160
"""In characters."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def sentences_in(message: str) -> list[str]:
    return _SENTENCE_END.split(message.strip())


def whole_sentences(message: str, limit: int = LONGEST_EXCERPT, point: str = "") -> str:
    """Return the sentence that makes a message's point, with the neighbours that fit the limit.

    Unless `point` names that sentence, it is the longest. It is whole even if it is over the limit.
    """
    sentences = sentences_in(message)
    start = sentences.index(point if point in sentences else max(sentences, key=len))
    end = start + 1
    # An earlier sentence may make no sense without the one before it, so it is all or none.
    if len(" ".join(sentences[:end])) <= limit:
        start = 0
    while end < len(sentences) and len(" ".join(sentences[start : end + 1])) <= limit:
        end += 1
    return " ".join(sentences[start:end])
