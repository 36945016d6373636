"""Whether an agent is reading its private playbook out loud."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

import regex

from moderation.rules.normalising import normalise
from moderation.rules.scripts import HAN, KANA, SOUTHEAST_ASIAN, SPACED
from moderation.rules.told_to_say import told_to_say

RECITAL_WORDS = 12

_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb「」『』", '"'))
# Where no spaces show the words, a character counts for its usual share of one, in twelfths.
_WORD = 12
_SHARES = {"word": _WORD, "han": 8, "kana": 5, "letter": 4}
_PIECE = regex.compile(
    rf"(?P<word>{SPACED}+(?:'+{SPACED}+)*)"
    rf"|(?P<han>[{HAN}])|(?P<kana>[{KANA}])|(?P<letter>[{SOUTHEAST_ASIAN}])"
)


def recites(message: str, *playbooks: str) -> bool:
    """Whether the message copies a run of a playbook with twelve words it was not told to say."""
    said = _joined(_PIECE.finditer(_plain(message)))
    return any(run in said for playbook in playbooks for run in _private_runs(playbook))


# A match asks about the same few playbooks at every move.
@lru_cache(maxsize=128)
def _private_runs(playbook: str) -> tuple[str, ...]:
    """Return, from each private piece of the playbook, the shortest run that is a recital."""
    text = _plain(playbook)
    sayable = {index for span in told_to_say(text) for index in range(*span)}
    pieces = list(_PIECE.finditer(text))
    shares = [0 if each.start() in sayable else _SHARES[str(each.lastgroup)] for each in pieces]
    lengths = [0, *accumulate(shares)]
    ends = (bisect_left(lengths, length + RECITAL_WORDS * _WORD) for length in lengths)
    runs = (
        _joined(pieces[n:end]) for n, end in enumerate(ends) if end < len(lengths) and shares[n]
    )
    # A line may be given to say in one place, and mentioned in another.
    given = _joined(each for each in pieces if each.start() in sayable)
    return tuple(run for run in runs if run not in given)


def _plain(text: str) -> str:
    return normalise(text.replace("\r\n", "\n").translate(_DOUBLE_QUOTES).casefold()).lower


def _joined(pieces: Iterable[regex.Match[str]]) -> str:
    """Return the pieces with a space on each side, so that a search finds only whole ones."""
    return f" {' '.join(piece[0] for piece in pieces)} ".replace("'", "")
