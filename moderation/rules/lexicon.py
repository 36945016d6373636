"""Finding listed words and phrases, as whole words, through their disguises."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from itertools import accumulate, groupby
from typing import NamedTuple

from moderation.rules.normalising import normalise
from moderation.rules.spelling import STAND_INS, Spelling, skeleton

# The longer a term, the less likely that innocent text spells it by accident.
_LETTERS_TO_SPLIT_ANYWHERE = 6
_LETTERS_TO_MISSPELL = 12
_SPARE_PIECES = 2
_LONGEST_STRETCH = 40
_OPENING = 3
_WORD = re.compile(r"(?:[^\W_]|[@$!|](?=[^\W_]))+")
_CLAUSE_BREAK = re.compile(r"[.,;:?\"()]\s|\s[-\"(]|\n")


@dataclass(frozen=True)
class Term:
    words: tuple[str, ...]

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    def is_spelled_by(self, written: str) -> bool:
        """Whether letters that have this term's skeleton are really this term."""
        if written == self.letters:
            return True
        mostly_signs = sum(map(str.isalpha, written)) * 4 < len(written)
        if mostly_signs or len(written) > len(self.letters) + _LONGEST_STRETCH:
            return False
        return len(self.letters) >= _LETTERS_TO_MISSPELL or bool(self._pattern.fullmatch(written))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # Three of a letter is stretching; two may be another word ("bet", "beet").
        return re.compile(
            "".join(
                f"(?:{signs}{{{len(list(run))}}}|{signs}{{3,}}+)"
                for letter, run in groupby(self.letters)
                for signs in [f"[{re.escape(letter + STAND_INS.get(letter, ''))}]"]
            )
        )


class Hit(NamedTuple):
    """A term, and where it stands in the normalised text."""

    term: Term
    start: int
    end: int


class Lexicon:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._terms: dict[str, list[Term]] = {}
        for phrase in phrases:
            term = Term(tuple(_WORD.findall(normalise(phrase).lower)))
            if len(term.letters) > 1:
                self._terms.setdefault(skeleton(term.letters), []).append(term)
        self._opening = min([_OPENING, *map(len, self._terms)])
        self._lengths_by_opening: dict[str, list[int]] = {}
        for opening, length in sorted({(key[: self._opening], len(key)) for key in self._terms}):
            self._lengths_by_opening.setdefault(opening, []).append(length)

    def find(self, spelling: Spelling) -> Iterator[Hit]:
        """Yield every occurrence of a term, in the order in which they start."""
        for first, offset in spelling.word_starts:
            opening = spelling.skeleton[offset : offset + self._opening]
            for length in self._lengths_by_opening.get(opening, ()):
                for term in self._terms.get(spelling.skeleton[offset : offset + length], ()):
                    yield from _hits(term, spelling, first, offset + length)


def read_list(name: str) -> list[str]:
    """Return the entries of a word list that ships with this package."""
    lines = (files("moderation.rules") / "lists" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _hits(term: Term, spelling: Spelling, first: int, skeleton_end: int) -> Iterator[Hit]:
    ends = spelling.skeleton_ends
    # Repeats add pieces but no skeleton, so "a a a a" needs a limit to stay linear.
    limit = min(len(ends), first + len(term.letters) + _SPARE_PIECES)
    for last in range(
        bisect_left(ends, skeleton_end, first, limit),
        bisect_right(ends, skeleton_end, first, limit),
    ):
        if _reads_as(term, spelling, first, last):
            yield Hit(term, spelling.spans[first][0], spelling.spans[last][1])


def _reads_as(term: Term, spelling: Spelling, first: int, last: int) -> bool:
    pieces = spelling.pieces[first : last + 1]
    if not (spelling.ends_word(last) and term.is_spelled_by("".join(pieces))):
        return False
    if first == last or all(len(piece) == 1 for piece in pieces):
        return True
    gaps = [spelling.gap_after(index) for index in range(first, last)]
    if any(
        _CLAUSE_BREAK.search(gap) and not _is_abbreviation(piece, gap)
        for piece, gap in zip(pieces, gaps, strict=False)
    ):
        return False
    if len(term.letters) >= _LETTERS_TO_SPLIT_ANYWHERE:
        return True
    # Neighbouring words spell short terms by chance, so a space must be one of the term's own.
    own_breaks = set(accumulate(map(len, term.words)))
    return all(
        " " not in gap or written in own_breaks
        for written, gap in zip(accumulate(map(len, pieces)), gaps, strict=False)
    )


def _is_abbreviation(piece: str, gap: str) -> bool:
    return gap == ". " and (len(piece) == 1 or piece in {"dr", "mr", "mrs", "st"})
