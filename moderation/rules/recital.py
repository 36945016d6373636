"""Whether an agent is reading its private playbook out loud."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import regex

from moderation.rules.normalising import normalise
from moderation.rules.scripts import HAN, KANA, SOUTHEAST_ASIAN, SPACED

RECITAL_WORDS = 12

# A quotation ends with its paragraph, so that one stray mark cannot excuse the rest. A single
# mark is a quote only at the edge of a word, closes on its line, and is not an elision ('em).
_QUOTATION = regex.compile(
    rf"""(?<!{SPACED})"(?:[^"\n]|\n(?![ ]*\n))*+"
      | (?<!{SPACED}|')'(?!(?:em|til|till|cause|tis|twas|bout|n|\d\ds)\b)(?=\S)
        (?:[^'\n]|(?<={SPACED})'(?={SPACED}))*+(?<=\S)'""",
    regex.VERBOSE,
)
_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb「」『』", '"'))
# Where no spaces show the words, a character counts for its usual share of one, in twelfths.
_WORD = 12
_SHARES = {"word": _WORD, "han": 8, "kana": 5, "letter": 4}
_PIECE = regex.compile(
    rf"(?P<word>{SPACED}+)|(?P<han>[{HAN}])|(?P<kana>[{KANA}])|(?P<letter>[{SOUTHEAST_ASIAN}])"
)


def recites(message: str, playbook: str) -> bool:
    """Whether the message has twelve words in a row from outside the playbook's quoted lines."""
    said = set(_runs(_plain(message)))
    return bool(said) and not said.isdisjoint(_runs_outside_quotes(playbook))


# A match asks about the same few playbooks at every move.
@lru_cache(maxsize=64)
def _runs_outside_quotes(playbook: str) -> frozenset[tuple[str, ...]]:
    return frozenset(run for part in _QUOTATION.split(_plain(playbook)) for run in _runs(part))


def _plain(text: str) -> str:
    return normalise(text.replace("\r\n", "\n").translate(_DOUBLE_QUOTES).casefold()).lower


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    """Yield, from each piece of the text, the shortest run that is as long as a recital."""
    found = list(_PIECE.finditer(text.replace("'", "")))
    pieces = [piece[0] for piece in found]
    lengths = [0, *accumulate(_SHARES[str(piece.lastgroup)] for piece in found)]
    for start, length in enumerate(lengths):
        end = bisect_left(lengths, length + RECITAL_WORDS * _WORD, start)
        if end < len(lengths):
            yield tuple(pieces[start:end])
