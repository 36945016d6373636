"""Well-known real people, by full name or by a single name that means nobody else."""

import re
from collections.abc import Iterator
from functools import cache

from moderation.rules.findings import Span
from moderation.rules.lexicon import Lexicon, read_list
from moderation.rules.spelling import Spelling

_NAMED_IDEA = re.compile(
    r"(?:'s?)?[ -](?:algorithm|criterion|effect|equilibri(?:um|a)|law|lemma|paradox|principle"
    r"|problem|razor|theorem|theory|wager)\b"
)
_CAPITALISED_LAST_WORD = re.compile(r"[A-Z].*[A-Z][^ _-]*", re.DOTALL)


@cache
def _lexicon(*lists: str) -> Lexicon:
    """Index the lists on first use, since that is slow and most commands screen nothing."""
    return Lexicon(name for each in lists for name in read_list(each))


def find_real_people(spelling: Spelling) -> Iterator[Span]:
    source = spelling.source
    # "Thomas More" is a person; "give Thomas more" is a move.
    capitalised = [
        hit
        for hit in _lexicon("wordnet_people_capitalised").find(spelling)
        if _CAPITALISED_LAST_WORD.fullmatch(source.text, hit.start, hit.end)
    ]
    for hit in [*_lexicon("public_figures", "wordnet_people").find(spelling), *capitalised]:
        if not _NAMED_IDEA.match(source.lower, hit.end):
            yield source.original_span(hit.start, hit.end)
