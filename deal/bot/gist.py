"""A Deal message cut into clauses of tags, by the word lists in hearing.toml.

"I can't live without those caps!" becomes "ME NOT SPARE ITEM1". An unknown word is "_", the
number 3 is "N3", and the list "books and balls" is "ITEM02".
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

ENGLISH = tomllib.loads(files(__package__).joinpath("hearing.toml").read_text("utf-8"))
BREAKS = ("STOP", "ASK", "COMMA", "AND", "BUT")

_SPELLINGS = {
    r"[’‘`]": "'",
    r'["”]': "“",
    r"[—–;:\n(]| - |--|\.\.\.": ",",
    r"\bany more\b": "anymore",
    r"\b(?:so|as|neither|nor) (?:are|is|do|does)\b": ", also",
    r"\b(?:are|is|do|does)(?=[.!]|$)": "affirmed",
    r"(?<=[a-z]{3})in'(?!\w)": "ing",
    r"\b(?:can't|cannot|won't|ain't)\b|n't\b": " not",
    r"'(?:s|m|re|ve|d|ll)\b": "",
    r"(?<=[a-z]{2}[a-rt-z])(?<!your)s\b": "",
}
_WORD = re.compile(r"[a-z]+|[0-9]+|[^\w\s'*)/~\ufe0f-]")
_IS_IDLE = re.compile(r"\W|\w{4,}ly")
"""An unlisted symbol or adverb, which changes no claim."""
_NOT_OF_VALUE = re.compile(r"ITEM\d+|ME|THEM|IT|REST|MOST|ONLY|TOTAL|SAME|DEAL|OR|OVER")
_CHOICE = re.compile(r"\(([^()]*)\)")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    return _WORD.findall(text)


_IGNORED = frozenset(_words(ENGLISH["ignored"].replace("\n", " ")))


def _spelled_out(phrase: str) -> Iterator[str]:
    if choice := _CHOICE.search(phrase):
        for each in choice[1].split("|"):
            yield from _spelled_out(phrase.replace(choice[0], each, 1))
    else:
        yield phrase


def _inflected(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for ending in ("ed", "ing"):
        yield (words[0].removesuffix("e") + ending, *words[1:])


_LISTED = {
    tuple(_words(each)): tags
    for tags, phrases in ENGLISH["phrases"].items()
    for phrase in phrases.split(";")
    for each in _spelled_out(phrase.strip())
}
_TAGS: dict[tuple[str, ...], str] = {
    **{
        form: tags
        for words, tags in _LISTED.items()
        if tags in ENGLISH["inflected"]
        for form in _inflected(words)
    },
    **_LISTED,
    **{(word,): f"N{number}" for number, word in enumerate(_NUMBERS, 2)},
    **{(str(number),): f"N{number}" for number in range(11)},
}
_LONGEST = max(map(len, _TAGS))
_REWRITES = [
    (re.compile(pattern.replace("END", f"(?:{'|'.join(BREAKS)})")), tags)
    for pattern, tags in ENGLISH["rewrites"].items()
]


@dataclass(frozen=True)
class Clause:
    opener: str = "STOP"
    """The break before it."""
    tags: tuple[str, ...] = ()
    is_asked: bool = False

    def has(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)

    @cached_property
    def lists(self) -> set[frozenset[int]]:
        """The types that it names. "Books and hats" is one list, and "books for hats" is two."""
        return {frozenset(map(int, tag[4:])) for tag in self.tags if tag.startswith("ITEM")}

    @property
    def items(self) -> frozenset[int]:
        return next(iter(self.lists)) if len(self.lists) == 1 else frozenset()

    @property
    def unknown_words(self) -> int:
        """How many words are unknown, but for those at the end, which seldom turn the sense."""
        return " ".join(self.tags).rstrip("_ ").count("_")

    @cached_property
    def shape(self) -> str:
        """Its tags of value. An unknown word stays only where it may be what is denied or given."""
        # "Great" is a claim only beside "me". Without it, it may be sales talk.
        is_own = self.has("ME", "GOOD", "WORTH") and not self.has("KEEP", "BAD", "PAIN")
        text = " ".join(tag for tag in self.tags if not _NOT_OF_VALUE.fullmatch(tag))
        text = re.sub(r"N\d+", "N", text).replace("PRAISE", "GOOD" if is_own else "_")
        text = re.sub(r"(?<!NOT )(?<!NOTHING )(?<!GIVE )(?<!LOSE )_ ?", "", text)
        return re.sub(r"\b(?!NOT\b|N\b)(\w+)(?: \1\b)+", r"\1", text).strip()


def clauses_of(message: str) -> list[Clause]:
    clauses, opener, tags = [], "STOP", list[str]()
    for tag in _tagged(message):
        if tag not in BREAKS:
            tags.append(tag)
        elif tags:
            clauses.append(Clause(opener, tuple(tags), is_asked=tag == "ASK"))
            opener, tags = tag, []
        elif tag not in ("COMMA", "AND"):
            opener = tag
    return clauses


def _tagged(message: str) -> list[str]:
    words = tuple(word for word in _words(message) if word not in _IGNORED)
    tags, start = ["STOP"], 0
    while start < len(words):
        phrases = (words[start : start + size] for size in range(_LONGEST, 0, -1))
        phrase = next((each for each in phrases if each in _TAGS), words[start : start + 1])
        tags += _TAGS.get(phrase, "" if _IS_IDLE.fullmatch(phrase[0]) else "_").split()
        start += len(phrase)
    text = " ".join([*tags, "STOP"])
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.split()
