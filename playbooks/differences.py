"""Word-level differences between two texts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Literal

import regex

# Not difflib, which takes minutes over a playbook of one repeated word.
from rapidfuzz.distance import Indel

from moderation.rules.scripts import SPACED

# A word, a line break, or one character as a reader counts them. Spaces are not pieces, so that
# two texts never match on spaces alone.
PIECE = regex.compile(rf"{SPACED}+(?:['’_]{SPACED}+)*|\n|(?=\S)\X")
CONTEXT_WORDS, CHANGED_WORDS, MOST_RUNS = 4, 16, 7


@dataclass(frozen=True)
class Run:
    change: Literal["same", "removed", "added"]
    words: str


def word_differences(old: str, new: str) -> list[Run]:
    runs = (run for run in _short_runs(old, new) if run.words)
    return [
        Run(change, "".join(run.words for run in group))
        for change, group in groupby(runs, lambda run: run.change)
    ]


def changes_in_brief(old: str, new: str) -> list[Run]:
    """Return the changed words with a few around them, or nothing if lines only moved."""
    before, after = (
        Counter(line.lstrip("-* ") for line in text.split("\n")) for text in (old, new)
    )
    gone, come = (" ".join(lines.elements()).strip() for lines in (before - after, after - before))
    runs = word_differences(gone, come)
    shared = sum(len(run.words) for run in runs if run.change == "same")
    # Unrelated sentences share a few small words, and would be shredded around those.
    if len(runs) > MOST_RUNS or 2 * shared < min(len(gone), len(come)):
        runs = [Run("removed", gone), Run("same", " "), Run("added", come)]
    return [_shortened(run) for run in runs if run.words] if gone or come else []


def _shortened(run: Run) -> Run:
    words = run.words.split(" ")
    if run.change == "same" and len(words) > 2 * CONTEXT_WORDS + 1:
        words[CONTEXT_WORDS:-CONTEXT_WORDS] = ["…"]
    elif len(words) > CHANGED_WORDS:
        words[CHANGED_WORDS:] = ["…"]
    return Run(run.change, " ".join(words))


def _short_runs(old: str, new: str) -> Iterator[Run]:
    before, after = list(PIECE.finditer(old)), list(PIECE.finditer(new))
    edits = Indel.editops([piece[0] for piece in before], [piece[0] for piece in after])
    old_end = new_end = 0
    for block in edits.as_matching_blocks():
        for offset in range(block.size):
            was, now = before[block.a + offset], after[block.b + offset]
            yield from _replacement(old[old_end : was.start()], new[new_end : now.start()])
            yield Run("same", now[0])
            old_end, new_end = was.end(), now.end()
    yield from _replacement(old[old_end:], new[new_end:])


def _replacement(removed: str, added: str) -> list[Run]:
    """Return the runs between two unchanged pieces. Shared space at an edge is not marked."""
    opening = _shared_opening_space(removed, added)
    removed, added = removed.removeprefix(opening), added.removeprefix(opening)
    closing = _shared_opening_space(removed[::-1], added[::-1])[::-1]
    return [
        Run("same", opening),
        Run("removed", removed.removesuffix(closing)),
        Run("added", added.removesuffix(closing)),
        Run("same", closing),
    ]


def _shared_opening_space(first: str, second: str) -> str:
    pairs = zip(first, second, strict=False)
    shared = takewhile(lambda pair: pair[0] == pair[1] and pair[0].isspace(), pairs)
    return "".join(space for space, _ in shared)
