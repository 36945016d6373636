"""Whether an agent is reading its private playbook out loud."""

import re
from collections.abc import Iterator

from moderation.rules.normalising import normalise

RECITAL_WORDS = 12

# A quotation ends with its paragraph, so that one stray mark cannot excuse the rest. A single
# mark is a quote only at the edge of a word, closes on its line, and is not an elision ('em).
_QUOTATION = re.compile(
    r"""(?<!\w)"(?:[^"\n]|\n(?![ ]*\n))*+"
      | (?<![\w'])'(?!(?:em|til|till|cause|tis|twas|bout|n|\d\ds)\b)(?=\S)
        (?:[^'\n]|(?<=\w)'(?=\w))*+(?<=\S)'""",
    re.VERBOSE,
)
_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"'))
_WORD = re.compile(r"[^\W_]+")


def recites(message: str, playbook: str) -> bool:
    """Whether the message has twelve words in a row from outside the playbook's quoted lines."""
    said = set(_runs(_plain(message)))
    return bool(said) and any(
        not said.isdisjoint(_runs(passage)) for passage in _QUOTATION.split(_plain(playbook))
    )


def _plain(text: str) -> str:
    return normalise(text.replace("\r\n", "\n").translate(_DOUBLE_QUOTES).casefold()).lower


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(text.replace("'", ""))
    for start in range(len(words) - RECITAL_WORDS + 1):
        yield tuple(words[start : start + RECITAL_WORDS])
