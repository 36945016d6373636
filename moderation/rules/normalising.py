"""Text as a reader sees it, with a map back to the text as it was typed."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from moderation.rules.findings import Span

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cn", "Co", "Cs", "Me", "Mn"}
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0"
_LATIN_STYLES = ("LATIN", "REGIONAL INDICATOR")
# NFKC can turn one character into 18, which would multiply the work of every rule.
_LONGEST_EXPANSION = 3


@dataclass(frozen=True)
class Normalised:
    """Character `i` of `text` stands for `original[starts[i]:ends[i]]`. Case is kept."""

    original: str
    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    def original_span(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]

    def as_typed(self, start: int, end: int) -> str:
        return self.original[slice(*self.original_span(start, end))]

    def rewrite(self, edits: Iterable[tuple[int, int, str]]) -> "Normalised":
        """Replace each `(start, end)` in order, skipping any that overlaps the one before."""
        parts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, replacement in edits:
            if start < done:
                continue
            parts += self.text[done:start], replacement
            starts += [*self.starts[done:start], *[self.starts[start]] * len(replacement)]
            ends += [*self.ends[done:start], *[self.ends[end - 1]] * len(replacement)]
            done = end
        if not parts:
            return self
        return Normalised(
            self.original,
            "".join(parts) + self.text[done:],
            [*starts, *self.starts[done:]],
            [*ends, *self.ends[done:]],
        )


def normalise(text: str) -> Normalised:
    """Drop what is invisible, and turn accented, styled and look-alike letters into ASCII."""
    if text.isascii() and text.isprintable():
        return Normalised(text, text, range(len(text)), range(1, len(text) + 1))
    readings = list(map(_read, text))
    starts = [index for index, reading in enumerate(readings) for _ in reading]
    return Normalised(text, "".join(readings), starts, [start + 1 for start in starts])


@lru_cache(maxsize=16_384)
def _read(character: str) -> str:
    if character in _LINE_BREAKS:
        return "\n"
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category in _INVISIBLE_CATEGORIES or character in _BLANK_GLYPHS:
        return ""
    if character.isascii():
        return character
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category.startswith("P"):
        return _short_ascii(anyascii(character)) or " "
    return _as_latin(character) or character


def _as_latin(character: str) -> str | None:
    decomposed = unicodedata.normalize("NFKD", character)
    bare = "".join(part for part in decomposed if not unicodedata.combining(part))
    if bare.isascii():
        return _short_ascii(bare) or " "
    # Other scripts go by shape, not sound: transliterating them would invent English words.
    if any(style in unicodedata.name(character, "") for style in _LATIN_STYLES):
        return _short_ascii(anyascii(character))
    if not bare.isalpha():
        return None
    return _look_alike(bare) or (_look_alike(bare.swapcase()) or "").swapcase()


def _look_alike(letter: str) -> str | None:
    for homoglyph in confusables_data.get(letter, ()):
        twin: str = homoglyph["c"]
        if len(twin) == 1 and twin.isascii() and twin.isalpha():
            # Unicode files every upright stroke under the small L.
            return "I" if twin == "l" and letter.isupper() else twin
    return None


def _short_ascii(reading: str) -> str | None:
    return reading if len(reading) <= _LONGEST_EXPANSION else None
