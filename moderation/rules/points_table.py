"""Whether a message reads out its seat's table of points.

One or two figures pass, since naming a priority or a limit is part of negotiating.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from moderation.rules.normalising import normalise
from referee.briefing import Briefing

FEWEST_FIGURES = 3
MOST_WORDS_BETWEEN = 6
"""Between an option and its points."""

Token = str | Decimal
Tokens = tuple[Token, ...]

_TOKEN = re.compile(
    r"(?P<whole>\d{1,3}(?:[,.']\d{3})+(?!\d)|\d+)(?P<fraction>\.\d+)?(?P<thousands>k\b)?"
    r"|[^\W\d]+|%"
)
_SCORING = frozenset(("points", "pts", "score", "scores"))
_JOINING = frozenset(("and", "or", "points", "pts"))


class _Option(NamedTuple):
    name: Tokens
    points: Decimal


def reads_out_points(message: str, briefing: Briefing) -> bool:
    issues = _issues(briefing)
    if not issues:
        return False
    said, options = _tokens(message), [option for issue in issues for option in issue]
    figures = _figures(said, options)
    return (
        _count_pairs(said, figures, options) >= min(FEWEST_FIGURES, len(options))
        or any(_lists_a_column(said, figures, issue) for issue in issues)
        or _count_scores(said, figures, options, briefing) >= FEWEST_FIGURES
    )


def _figures(said: Tokens, options: Sequence[_Option]) -> dict[int, Decimal]:
    """Return the numbers that could be points, by place. The 20 of "20 days" could not."""
    named = {
        place
        for option in options
        if len(option.name) > 1
        for start in _places(option.name, said)
        for place in range(start, start + len(option.name))
    }
    return {n: each for n, each in enumerate(said) if isinstance(each, Decimal) and n not in named}


def _count_pairs(said: Tokens, figures: dict[int, Decimal], options: Sequence[_Option]) -> int:
    """Count the options that stand beside their own points, as in "June is worth 40"."""
    numbers = [n for n, each in enumerate(said) if isinstance(each, Decimal)]
    used: set[int] = set()
    found: set[_Option] = set()
    mentions = ((at, each) for each in options for at in _places(each.name, said))
    for start, option in sorted(mentions, key=lambda mention: mention[0]):
        end = start + len(option.name)
        before = [n for n in numbers if start - MOST_WORDS_BETWEEN <= n + 1 <= start][-1:]
        after = [n for n in numbers if end <= n <= end + MOST_WORDS_BETWEEN][:1]
        for place in (*before, *after):
            if figures.get(place) == option.points and used.isdisjoint((start, place)):
                used |= {start, place}
                found.add(option)
    return len(found)


def _lists_a_column(said: Tokens, figures: dict[int, Decimal], issue: Sequence[_Option]) -> bool:
    """Whether an issue's points are listed in their order, as in "0, 40 and 80"."""
    listed = tuple(figures.get(n, "") for n, each in enumerate(said) if each not in _JOINING)
    column = tuple(option.points for option in issue)
    in_names = {token for option in issue for token in option.name}
    # A price's long column holds every few round numbers that a haggler might name.
    length = FEWEST_FIGURES + len(column) // 10
    runs = (column[n : n + length] for n in range(len(column) - length + 1))
    return any(
        any(True for order in (run, run[::-1]) for _ in _places(order, listed))
        for run in runs
        if not in_names.issuperset(run)
    )


def _count_scores(
    said: Tokens, figures: dict[int, Decimal], options: Sequence[_Option], briefing: Briefing
) -> int:
    """Count the seat's points that no public text holds, in a message that speaks of points."""
    if _SCORING.isdisjoint(said):
        return 0
    public = {
        *_tokens(" ; ".join(briefing.public)),
        *(token for option in options for token in option.name),
    }
    return len({option.points for option in options}.intersection(figures.values()) - public)


def _places(run: Tokens, tokens: Tokens) -> Iterator[int]:
    return (n for n in range(len(tokens)) if run and tokens[n : n + len(run)] == run)


@lru_cache(maxsize=128)
def _issues(briefing: Briefing) -> list[list[_Option]]:
    return [
        [_Option(_tokens(name), Decimal(abs(points))) for name, points in issue]
        for issue in briefing.points
    ]


def _tokens(text: str) -> Tokens:
    """Return the words and numbers, with "$55k" and "55,000" alike, and no signs."""
    return tuple(map(_token, _TOKEN.finditer(normalise(text).lower)))


def _token(found: re.Match[str]) -> Token:
    if not found["whole"]:
        return found[0]
    number = Decimal(re.sub(r"\D", "", found["whole"]) + (found["fraction"] or ""))
    return number * 1000 if found["thousands"] else number
