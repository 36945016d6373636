"""Applying the terms that staff add and allow."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from moderation.rules.findings import Finding, Kind, Terms
from moderation.rules.lexicon import Lexicon
from moderation.rules.normalising import Normalised, normalise
from moderation.rules.spelling import Spelling, shape

_NOT_A_LETTER = re.compile(r"(?:[^\w@$!|]|_|[@$!|](?![^\W_]))+")


def find_added(spelling: Spelling, terms: Terms) -> Iterator[Finding]:
    for kind, lexicon in _lexicons(terms.blocked).items():
        for hit in lexicon.find(spelling):
            yield Finding(kind, *spelling.source.original_span(hit.start, hit.end))


def without_allowed(findings: list[Finding], source: Normalised, terms: Terms) -> list[Finding]:
    """Drop the findings whose letters all lie within one occurrence of an allowed phrase."""
    if not (findings and terms.allowed):
        return findings
    squeezed = _squeeze(source)
    letters = shape(squeezed.lower)
    phrases = [phrase for phrase in _phrases(terms.allowed) if phrase in letters]

    def is_allowed(finding: Finding) -> bool:
        start = bisect_left(squeezed.starts, finding.start)
        end = bisect_left(squeezed.starts, finding.end)
        # Any occurrence inside this window covers the finding.
        return any(
            phrase in letters[max(0, end - len(phrase)) : start + len(phrase)]
            for phrase in phrases
            if len(phrase) >= end - start
        )

    return [finding for finding in findings if not is_allowed(finding)]


def _squeeze(source: Normalised) -> Normalised:
    return source.rewrite((*gap.span(), "") for gap in _NOT_A_LETTER.finditer(source.text))


@lru_cache(maxsize=8)
def _lexicons(blocked: tuple[tuple[str, Kind], ...]) -> dict[Kind, Lexicon]:
    kinds = dict.fromkeys(kind for _, kind in blocked)
    return {kind: Lexicon(term for term, listed in blocked if listed == kind) for kind in kinds}


@lru_cache(maxsize=8)
def _phrases(allowed: tuple[str, ...]) -> frozenset[str]:
    return frozenset(shape(_squeeze(normalise(phrase)).lower) for phrase in allowed) - {""}
