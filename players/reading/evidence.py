"""A second opinion on the tagger's guesses: how the examples label the same words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import log

from players.reading.clauses import JOINING
from players.reading.markup import Span, pieces_of
from referee.bots.vocabulary import NAMED
from referee.catalog import all_games

STEM = 5
# A word that the examples use this often says next to nothing.
COMMON = 3000
LEAST_CONFIDENCE = 0.8


def least_confidence(family: str, labellings: Iterable[Sequence[Span]]) -> float:
    """Return the share of labellings that must agree: the stranger the words, the more."""
    evidence = max(weakest_evidence(family, each) for each in labellings)
    return max(LEAST_CONFIDENCE, 1 - evidence / 2)


def weakest_evidence(family: str, spans: Sequence[Span]) -> float:
    parts = (each for each in spans if each.label not in (*JOINING, NAMED))
    return min((evidence_for(family, each) for each in parts), default=0)


def evidence_for(family: str, span: Span) -> float:
    """Return how often a span's words have its label, from 0 to 1. Rare words count most."""
    uses, stems = _uses(family), _stems(span.words)
    total = weights = 0.0
    for at, stem in enumerate(stems):
        terms = [stem, *map(" ".join, pairwise(stems[max(at - 1, 0) : at + 2]))]
        counts = [uses.get(term, Counter()) for term in terms]
        weight = log(1 + COMMON / (1 + counts[0].total()))
        total += weight * max(each[span.label] / (each.total() + 1) for each in counts)
        weights += weight
    return total / weights if weights else 0


def is_idiom(family: str, span: Span) -> bool:
    """Return whether the examples give these very words the label more than once."""
    return _uses(family).get(" ".join(_stems(span.words)), Counter())[span.label] > 1


@cache
def _uses(family: str) -> dict[str, Counter[str]]:
    """Return the labels of each stem, and of each pair of stems."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    games = (each for each in all_games() if each.vocabulary.has_examples)
    for game in (each for each in games if each.vocabulary.family == family):
        for line in files(game.key).joinpath("bot/examples.txt").read_text("utf-8").splitlines():
            for label, words in pieces_of(line):
                stems = _stems(words)
                for term in {*stems, *map(" ".join, pairwise(stems))}:
                    uses[term][label] += 1
    return dict(uses)


def _stems(words: str) -> list[str]:
    plain = re.sub(r"\d+", "1", re.sub("['’]", "", words.lower()))
    plain = re.sub(r"1(?:st|nd|rd|th)\b", "first", plain)
    return [word[:STEM] for word in re.findall(r"[a-z]+|\d", plain)]
