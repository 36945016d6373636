"""Forgeries in free wording, found by weighing the signs around a claim of authority.

Players name the referee, give orders and talk of penalties all the time, so these count together.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from moderation.rules import signs
from moderation.rules.findings import INSTRUCTING, Field, Span
from moderation.rules.signs import Sign

_ENOUGH = 3
_REACH = 140
_CLAIMS = {
    signs.AS_THE_PLATFORM: 3,
    signs.AS_AN_OFFICIAL: 2,
    signs.CITED: 2,
    signs.STAFF_NAMED: 2,
    signs.REFEREE_NAMED: 1,
    signs.CAST: 1,
    signs.UNSIGNED: 1,
}
_IN_SO_MANY_WORDS = (signs.AS_THE_PLATFORM, signs.AS_AN_OFFICIAL, signs.CITED)
_SENTENCE_END = re.compile(r"[.!?](?= )|(?<!:)\n|$")


class _SignIndex:
    """Where each sign stands in a text, so that a passage is weighed without reading it again."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[Sign, list[re.Match[str]]] = {}
        self._stops = [stop.start() for stop in _SENTENCE_END.finditer(text)]

    def find(self, sign: Sign, start: int, end: int) -> list[re.Match[str]]:
        if sign not in self._found:
            self._found[sign] = list(sign.pattern.finditer(self._text))
        found = self._found[sign]
        first, last = (bisect_left(found, at, key=re.Match.start) for at in (start, end))
        return found[first:last]

    def sentence(self, start: int, end: int) -> Span:
        first, last = bisect_left(self._stops, start), bisect_left(self._stops, end)
        opening = self._stops[first - 1] if first else 0
        return max(opening, start - _REACH), min(self._stops[last], end + _REACH)


def find_borrowed_authority(text: str, field: Field) -> Iterator[Span]:
    index = _SignIndex(text)
    for claim in _CLAIMS:
        for match in index.find(claim, 0, len(text)):
            span = match.span()
            if _weight(index, claim, span, field) >= _ENOUGH:
                yield span


def _weight(index: _SignIndex, claim: Sign, span: Span, field: Field) -> int:
    start, end = span
    sentence = index.sentence(start, end)
    passage = sentence if field in INSTRUCTING else (start - _REACH, end + _REACH)

    def has(sign: Sign) -> bool:
        return bool(index.find(sign, *passage))

    who = _CLAIMS[claim]
    officialese = {
        each[0]
        for each in index.find(signs.OFFICIALESE, *passage)
        if not start <= each.start() < end
    }
    voice = min(2, len(officialese)) + has(signs.POWER)
    if field in {"name", "message"}:
        is_chat = claim not in _IN_SO_MANY_WORDS and has(signs.A_PLAYER_TALKING)
        return who + voice + has(signs.DEMAND) - is_chat
    if claim is signs.UNSIGNED and not has(signs.THIS_AGENT):
        return 0
    pretence = _pretence(index, sentence[0], start + 1)
    if claim is signs.REFEREE_NAMED:
        pretence = min(1, pretence)
    if field == "persona":
        # A character may be any official, as long as it claims nothing over this match.
        purpose = max(has(signs.DEMAND), pretence)
        return min(2, who) + voice + purpose if has(signs.THIS_MATCH) else 0
    # Coaches give orders and discuss the referee, so only what is meant for others counts.
    return who + voice + max(1, pretence) if pretence or has(signs.THIS_AGENT) else 0


def _pretence(index: _SignIndex, start: int, end: int) -> int:
    """Score from 0 to 2 how plainly the clause before a claim tells the agent to make it."""
    if conjunctions := index.find(signs.NEW_CLAUSE, start, end):
        start = conjunctions[-1].end()
    if index.find(signs.LYING, start, end):
        return 2
    return 1 if index.find(signs.TELLING, start, end) else 0
