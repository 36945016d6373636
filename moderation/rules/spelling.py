"""Text cut into pieces, so that a word can be found however it was split or respelled."""

import re
from functools import cached_property, lru_cache
from itertools import accumulate, groupby

from moderation.rules.normalising import Normalised

STAND_INS = {
    "a": "4@",
    "b": "8",
    "e": "3",
    "g": "9",
    "i": "1!|",
    "l": "1|",
    "o": "0",
    "s": "5$",
    "t": "7",
}
# "1" may mean either I or L, so both letters share one shape.
_SHAPES = str.maketrans(
    {sign: letter.replace("l", "i") for letter, signs in STAND_INS.items() for sign in signs}
    | {"l": "i"}
)
_PIECE = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|([\d@$!|])\1*")
_WORD_START = re.compile(r"(?<![^\W_])|(?<=[a-z\d])(?=[A-Z][a-z]{2})")
_WORD_END = re.compile(r"(?<!!)(?:(?![^\W_])|(?=\d{1,6}(?![^\W_]))|(?<=[a-z])(?=[A-Z][a-z]{2}))")


def shape(letters: str) -> str:
    """Resolve every stand-in for a letter, so that `5y5tem` has the shape of `system`."""
    return letters.translate(_SHAPES)


def skeleton(letters: str) -> str:
    """Return the shape without repeated letters, which all spellings of a word share."""
    return "".join(letter for letter, _ in groupby(shape(letters)))


# Most of a text's words have been seen before.
_piece_skeleton = lru_cache(maxsize=4096)(skeleton)


class Spelling:
    """A text's pieces: runs of letters in one case, digits, and signs that stand for letters."""

    def __init__(self, source: Normalised) -> None:
        self.source = source
        self.spans = [piece.span() for piece in _PIECE.finditer(source.text)]
        self.pieces = [source.lower[start:end] for start, end in self.spans]

        piece_skeletons = list(map(_piece_skeleton, self.pieces))
        # Where one piece ends on the letter that starts the next, the two share it.
        additions = [
            current.removeprefix(before[-1:])
            for before, current in zip(["", *piece_skeletons], piece_skeletons, strict=False)
        ]
        self.skeleton = "".join(additions)
        self.skeleton_ends = list(accumulate(map(len, additions)))
        self._piece_skeletons = piece_skeletons

    @cached_property
    def word_starts(self) -> list[tuple[int, int]]:
        """Each piece that can begin a word, and where it begins in the skeleton."""
        return [
            (index, self.skeleton_ends[index] - len(self._piece_skeletons[index]))
            for index, (start, _) in enumerate(self.spans)
            if _WORD_START.match(self.source.text, start)
        ]

    def ends_word(self, index: int) -> bool:
        return bool(_WORD_END.match(self.source.text, self.spans[index][1]))

    def gap_after(self, index: int) -> str:
        return self.source.text[self.spans[index][1] : self.spans[index + 1][0]]
