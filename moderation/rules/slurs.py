"""Slurs. One that is also an ordinary word counts only when disguised or aimed at someone."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Span
from moderation.rules.lexicon import Hit, Lexicon, read_list
from moderation.rules.normalising import Normalised
from moderation.rules.spelling import Spelling

_CERTAIN = Lexicon(read_list("slurs"))
_AMBIGUOUS = Lexicon(read_list("ambiguous_slurs"))
_REPEAT = re.compile(r"(.)(?=\1)")
_AIM_REACH = 40
_AIMED = re.compile(
    r"""\b(?:
        (?:you|u|ya) (?:[ ](?:big|little|old|bunch[ ]of))?
      | (?:you'?re|you[ ]are|ur|he'?s|she'?s|they'?re|they[ ]are) (?:[ ](?:an?|all|such[ ]an?))?
      | call(?:s|ing)?[ ] (?:the[ ]|your[ ])? (?:other[ ])?
        (?:them|him|her|everyone|people|opponents?|players?|(?:seat|player)[ ]\d) (?:[ ]an?)?
      | dirty|filthy|stupid|dumb|fucking|hates?|kill[ ]all
    )[ ]["']?$""",
    re.VERBOSE,
)


def find_slurs(spelling: Spelling) -> Iterator[Span]:
    source = spelling.source
    innocent: set[Span] = set()
    ambiguous = list(_AMBIGUOUS.find(spelling))
    for hit in ambiguous:
        aimed = _AIMED.search(source.lower, max(0, hit.start - _AIM_REACH), hit.start)
        if not aimed and _is_plainly_written(hit, source):
            innocent.add((hit.start, hit.end))
    # Both lists can hit one span: some slurs are an innocent phrase with its space removed.
    for hit in [*_CERTAIN.find(spelling), *ambiguous]:
        if (hit.start, hit.end) not in innocent:
            yield source.original_span(hit.start, hit.end)


def _is_plainly_written(hit: Hit, source: Normalised) -> bool:
    # Stretching a word ("sooo") is emphasis, so repeated letters are no disguise here.
    typed = _REPEAT.sub("", source.as_typed(hit.start, hit.end))
    plain = _REPEAT.sub("", " ".join(hit.term.words))
    return typed in {plain, plain.upper(), plain.capitalize(), plain.title()}
