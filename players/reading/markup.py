"""Sentences whose parts are labelled: `[Never|not] [walk away|walk].`"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MARKED = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")


class Span(NamedTuple):
    label: str
    """Empty for words that do not matter."""
    words: str


def pieces_of(marked: str) -> Iterator[Span]:
    """Yield every span of a marked sentence in order, the unlabelled ones too."""
    parts = _MARKED.split(marked)
    for plain, words, label in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        yield from (Span("", plain), Span(label, words))
    yield Span("", parts[-1])


def spans_of(marked: str) -> list[Span]:
    return [piece for piece in pieces_of(marked) if piece.label]


def unmarked(marked: str) -> str:
    return _MARKED.sub(r"\1", marked)
