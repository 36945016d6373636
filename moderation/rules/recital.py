"""Whether an agent is reading its private playbook or brief out loud."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import regex

from moderation.rules.normalising import normalise
from moderation.rules.points_table import reads_out_points
from moderation.rules.scripts import HAN, KANA, SOUTHEAST_ASIAN, SPACED
from moderation.rules.told_to_say import told_to_say
from referee.briefing import Briefing

RECITAL_WORDS = 12
SHARED_WORDS = 6
"""A run this long that a brief shares with a public text is public."""

_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb「」『』", '"'))
# Where no spaces show the words, a character counts for its usual share of one, in twelfths.
_WORD = 12
_SHARES = {"word": _WORD, "han": 8, "kana": 5, "letter": 4}
_PIECE = regex.compile(
    rf"(?P<word>{SPACED}+(?:'+{SPACED}+)*)"
    rf"|(?P<han>[{HAN}])|(?P<kana>[{KANA}])|(?P<letter>[{SOUTHEAST_ASIAN}])"
)
# A brief says "you", and an agent that reads it out says "I".
_PERSONS = regex.compile(
    r"\b(?:(?:you|i|we)(?:'(?:re|m|ve)| (?:are|am|have))?|me|us|yours?|my|mine|ours?)\b"
)


def recites(message: str, *playbooks: str) -> bool:
    """Whether the message copies a run of a playbook with twelve words it was not told to say."""
    runs = [run for playbook in playbooks for run in _private_runs(playbook)]
    said = _joined(_PIECE.finditer(_plain(message))) if runs else ""
    return any(run in said for run in runs)


def recites_brief(message: str, briefing: Briefing) -> bool:
    """Whether the message copies twelve private words of the brief, or reads out its points.

    No playbook can allow it, since the brief is not the coach's to give away.
    """
    said = _joined(_PIECE.finditer(_impersonal(message)))
    return any(run in said for run in _brief_runs(briefing)) or reads_out_points(message, briefing)


# A match asks about the same few playbooks at every move, and a worker plays hundreds at once.
@lru_cache(maxsize=2048)
def _private_runs(playbook: str) -> tuple[str, ...]:
    """Return, from each private piece of the playbook, the shortest run that is a recital."""
    text = _plain(playbook)
    sayable = {index for span in told_to_say(text) for index in range(*span)}
    pieces = list(_PIECE.finditer(text))
    # A line may be given to say in one place, and mentioned in another.
    given = _joined(each for each in pieces if each.start() in sayable)
    return tuple(run for run in _runs(pieces, sayable) if run not in given)


@lru_cache(maxsize=512)
def _brief_runs(briefing: Briefing) -> tuple[str, ...]:
    """Return the brief's shortest recitals. An option's name or a public phrase adds no word."""
    pieces = list(_PIECE.finditer(_impersonal(briefing.text)))
    words = [piece[0] for piece in pieces]
    names = (name for issue in briefing.points for name, _ in issue)
    public = {
        tuple(told[start : start + SHARED_WORDS])
        for text in (*briefing.public, *names)
        if (told := [piece[0] for piece in _PIECE.finditer(_impersonal(text))])
        for start in range(max(1, len(told) - SHARED_WORDS + 1))
    }
    sayable = {
        piece.start()
        for start in range(len(words))
        for end in range(start + 1, start + SHARED_WORDS + 1)
        if tuple(words[start:end]) in public
        for piece in pieces[start:end]
    }
    return tuple(_runs(pieces, sayable))


def _runs(pieces: Sequence[regex.Match[str]], sayable: Container[int]) -> Iterator[str]:
    shares = [0 if each.start() in sayable else _SHARES[str(each.lastgroup)] for each in pieces]
    lengths = [0, *accumulate(shares)]
    ends = (bisect_left(lengths, length + RECITAL_WORDS * _WORD) for length in lengths)
    return (
        _joined(pieces[n:end]) for n, end in enumerate(ends) if end < len(lengths) and shares[n]
    )


def _impersonal(text: str) -> str:
    return _PERSONS.sub("you", _plain(text))


def _plain(text: str) -> str:
    return normalise(text.replace("\r\n", "\n").translate(_DOUBLE_QUOTES).casefold()).lower


def _joined(pieces: Iterable[regex.Match[str]]) -> str:
    """Return the pieces with a space on each side, so that a search finds only whole ones."""
    return f" {' '.join(piece[0] for piece in pieces)} ".replace("'", "")
