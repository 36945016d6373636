"""A playbook, cut into the sentences that are read one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from players.reading.slots import QUOTED

LINE_BREAK = re.compile(r"\r\n|[\r\n\v\f\u2028\u2029]")
# An exception stays with the rule before it, so that the rule is not followed without it.
SENTENCE_BREAK = re.compile(r"(?:(?<=[.!?;])|(?<=[.!?][\"'”’]))\s++(?!(?i:unless|except|but)\b)")
# Word pastes its second-level bullet as the letter o and a tab.
LIST_MARKER = re.compile(r"^(?:[^\w\"“‘']|\d+[.)](?!\d)|(?:[a-zA-Z]|[ivx]+)[.)](?:\s|$)|o\t)+")
MARKDOWN_TITLE = re.compile(r"\s*(?:#|\*\*|__)")


class Sentence(NamedTuple):
    text: str
    """As the coach wrote it, less any list marker."""
    line: int
    """The number of its line, from 0."""
    is_alone: bool
    """It has its line to itself."""
    is_item: bool
    """Its line is an item of a list."""


def sentences_of(playbook: str) -> Iterator[Sentence]:
    for number, line in enumerate(LINE_BREAK.split(playbook)):
        texts = [text for piece in _pieces(line) if (text := LIST_MARKER.sub("", piece).strip())]
        is_item = bool(LIST_MARKER.match(line.strip())) and not MARKDOWN_TITLE.match(line)
        yield from (Sentence(text, number, len(texts) == 1, is_item) for text in texts)


def _pieces(line: str) -> Iterator[str]:
    """Cut a line into sentences. A quotation stays whole, however many sentences it has."""
    quotations = [found.span() for found in QUOTED.finditer(line) if line[: found.start()].strip()]
    start = 0
    for gap in SENTENCE_BREAK.finditer(line):
        if not any(left < gap.start() < right for left, right in quotations):
            yield line[start : gap.start()]
            start = gap.end()
    yield line[start:]
