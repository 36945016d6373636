"""Fitting text into a box on a share card, since SVG does not break lines."""

import unicodedata
from functools import cache
from math import ceil
from textwrap import wrap
from typing import NamedTuple

import fontpkg
import uharfbuzz
from anyascii import anyascii

# Pages load a smaller cut of the same typeface, from static/fonts/.
FONT_FILE = fontpkg.path("Bricolage Grotesque")
LEADING = 1.2
SMALLEST = 8


class Block(NamedTuple):
    size: int
    weight: int
    lines: list[tuple[int, str]]
    """Each line, after how far its baseline is below the middle of the box."""


def fit(text: str, *, size: int, weight: int, width: int, height: int) -> Block:
    """Return all of the text, in the largest type up to `size` at which it fits the box."""
    words = []
    for word in _drawable(text).split():
        # A word is broken only if half the size would not make it fit.
        pieces = ceil(_ems(f"{word} ", weight) * size / 2 / width)
        words += [(each, _ems(f"{each} ", weight)) for each in wrap(word, ceil(len(word) / pieces))]
    while True:
        lines = _wrapped(words, width / size)
        is_inside = len(lines) * size * LEADING <= height
        if size <= SMALLEST or (is_inside and all(ems * size <= width for _, ems in words)):
            break
        size -= 1
    # Lines of even length leave no word alone on the last.
    narrower = (_wrapped(words, width / size * percent / 100) for percent in range(50, 100, 3))
    lines = next((each for each in narrower if len(each) == len(lines)), lines)
    first = 0.33 - LEADING * (len(lines) - 1) / 2
    placed = [(round(size * (first + LEADING * row)), line) for row, line in enumerate(lines)]
    return Block(size, weight, placed)


def is_legible(text: str) -> bool:
    """Whether the typeface has most of its letters. A whole message respelled reads as noise."""
    has = [ord(letter) in _characters() for letter in text if letter.isalpha()]
    return sum(has) > len(has) / 2


def _drawable(text: str) -> str:
    """Respell the letters that the typeface lacks, and leave out emoji unless they are all."""
    kept = "".join(
        each if ord(each) in _characters() or each.isspace() else _respelled(each)
        for each in unicodedata.normalize("NFC", text)
    )
    return kept if kept.strip() else anyascii(text).strip(":").replace("_", " ")


def _respelled(character: str) -> str:
    return (
        "" if unicodedata.category(character).startswith(("C", "So", "Sk")) else anyascii(character)
    )


def _wrapped(words: list[tuple[str, float]], room: float) -> list[str]:
    lines: list[list[str]] = []
    left = 0.0
    for word, ems in words:
        if ems > left:
            lines.append([])
            left = room
        lines[-1].append(word)
        left -= ems
    return [" ".join(line) for line in lines]


def _ems(text: str, weight: int) -> float:
    font, buffer = uharfbuzz.Font(_typeface()), uharfbuzz.Buffer()
    # The card's template sets the same optical size.
    font.set_variations({"wght": weight, "opsz": 24})
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    return float(sum(glyph.x_advance for glyph in buffer.glyph_positions) / _typeface().upem)


@cache
def _typeface() -> uharfbuzz.Face:
    return uharfbuzz.Face(FONT_FILE.read_bytes())


@cache
def _characters() -> frozenset[int]:
    return frozenset(code for code in _typeface().unicodes if chr(code).isprintable())
