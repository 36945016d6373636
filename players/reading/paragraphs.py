"""A playbook's lines, joined where they were wrapped.

CommonMark would join every two lines, and people also write one rule a line with no full stop.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from players.reading.headings import CROSS, FORBIDS
from players.reading.slots import HOUSE_NAME
from players.reading.visible import HIDDEN

# Word pastes its second-level bullet as the letter o and a tab.
MARKER = re.compile(
    r"(?:\[[xX]\]|[^\w\"“‘']|\d+[.)](?!\d)|(?:[a-zA-Z]|[ivx]+)[.)](?=\s|$)|[oxX]\t|[xX]:? "
    r"|\d+:\d\d(?: ?[AP]M)?\])*"
)
STOP = re.compile(r"[.!?;][\"'”’)]*$")
EXCEPTION = re.compile(r"(?i:unless|except|but)\b")
UNFINISHED = re.compile(
    r"(?i)(?:[,(&/\u00ad–—-]|(?<![\w'’-])(?:the|an?|my|your|their|our|any|every|than|and|or|but|if"
    r"|unless|until|when|never|not|\w+n['’]t|dont|always|only|who|whoever|of|to|from|i|they|we))$"
)
_MAYBE_UNFINISHED = re.compile(r"(?i)\b(?:for|with|on|in|at|by|as|is|are|under|below|over|ever)$")
_NO_BEGINNING = re.compile(r"(?i:than|of|n?or|and|not|away|worth|points)\b(?!:)")
_HYPHEN = re.compile(r"(?<=[^\W\d])[-\u00ad] *\n\s*(?=[a-z])(?!(?:away|value|for|tat)\b)")
_LABELLED = re.compile(
    r"(?:[A-Z\d]\S* (?:\S+ )?\S+|[A-Z]\w*):(?: |$)|(?:as )?\w+:(?!.*[.!?])(?= )|as \w+:"
)
_RULE = re.compile(r"(?:[-_*=—] *){3,}")
_CELL = re.compile(r"(?:(?!   )[^|\t])+")
# A line was wrapped only if the next word would have taken it near the widest line.
FULL = 0.8
# Narrower lines with no full stop are notes.
NARROWEST = 30


@dataclass(frozen=True, slots=True)
class Paragraph:
    marker: str
    """What stands before its words: the indent, and any bullet, number or "#"."""
    start: int
    end: int
    text: str
    """The words of its last line."""
    is_after_gap: bool = False
    is_after_rule: bool = False
    may_continue: bool = False
    """It may be the rest of the paragraph before."""
    columns: tuple[str, ...] = ()
    """For a cell of a table, the title of its column and then those of the others."""
    row: str = ""
    """For a cell after the first, the words of the first."""

    @property
    def level(self) -> int:
        """The level of a Markdown heading, or 0."""
        return self.marker.count("#") * (not re.search(r"#\d", self.marker))

    @property
    def is_item(self) -> bool:
        return bool(self.marker.strip(" \t\u00a0([")) and not self.level

    @property
    def depth(self) -> int:
        """How deep an item is in its list. Pasting loses indents, so bullets go under numbers."""
        indent = len(self.marker.expandtabs(4)) - len(self.marker.expandtabs(4).lstrip())
        return 3 * indent + ("o\t" in self.marker) + (not re.search(r"\d", self.marker))


def plain(text: str) -> str:
    """Return a part of the visible text as words on one line."""
    text = _HYPHEN.sub("", text.replace(HIDDEN, ""))
    return re.sub(r"\s*\n\s*|  +", " ", re.sub(r"(?<=\w-) *\n\s*", "", text)).strip()


def paragraphs_of(text: str) -> Iterator[Paragraph]:
    lines: list[Paragraph] = []
    for are_rows, group in groupby(_lines(text), key=lambda line: _is_a_row(text, line)):
        rows = list(group)
        if are_rows and rows[1:] and not re.search(r"[.!?](?:\s(?!\s*\|)|$)", rows[0].text):
            yield from (*_unwrapped(text, lines), *_table(text, rows))
            lines = []
        else:
            lines += rows
    yield from _unwrapped(text, lines)


def _lines(text: str) -> Iterator[Paragraph]:
    numbers = {int(number) for number in re.findall(r"(?m)^\W{0,20}(\d{1,3})[.)]", text)}
    is_after_gap = is_after_rule = False
    above = ""
    for found in re.finditer(r"(?m)^.*$", text):
        marker = found[0][: marker_length(found[0])]
        # "... less than⏎6. Then ..." is no list.
        if (number := re.fullmatch(r"[\s\0]*(\d{1,3})[.)][\s\0]*", marker)) and above[
            -1:
        ].isalnum():
            is_listed = {int(number[1]) - 1, int(number[1]) + 1} & numbers
            is_first = number[1] == "1"
            is_cut = UNFINISHED.search(above) and not (is_first and " " not in above)
            if is_cut or not (is_listed or is_first):
                marker = marker[: number.start(1)]
        start, end = found.start() + len(marker), found.start() + len(found[0].rstrip())
        if words := plain(text[start:end]):
            marker = marker.replace(HIDDEN, "")
            yield Paragraph(marker, start, end, words, is_after_gap, is_after_rule)
            is_after_gap = is_after_rule = False
        elif cross := CROSS.search(marker):
            start = found.start() + cross.start()
            yield Paragraph("#" * marker.count("#"), start, end, cross[0], is_after_gap)
            is_after_gap = is_after_rule = False
        elif _RULE.fullmatch(plain(marker)):
            # Directly under a title, it is an underline.
            is_after_rule = not above or bool(STOP.search(above))
            is_after_gap = True
        elif not found[0].strip() or (not plain(marker) and len(found[0]) < 4):
            is_after_gap = True
        above = words


def marker_length(text: str) -> int:
    found = MARKER.match(text)
    return found.end() if found else 0


def _cells(text: str, line: Paragraph) -> list[re.Match[str]]:
    return [cell for cell in _CELL.finditer(text, line.start, line.end) if plain(cell[0])]


def _is_a_row(text: str, line: Paragraph) -> bool:
    return "|" in line.marker or len(_cells(text, line)) > 1


def _table(text: str, rows: list[Paragraph]) -> Iterator[Paragraph]:
    titles = [plain(cell[0]) for cell in _cells(text, rows[0])]
    titles[:1] = [rows[0].marker + title for title in titles[:1]]
    for row in rows[1:]:
        cells = _cells(text, row)
        for number, cell in enumerate(cells):
            # With a cell missing, the others may be in the wrong columns.
            columns = (titles[number], *titles) if len(cells) == len(titles) else ("",)
            marker, first = ("", plain(cells[0][0])) if number else (row.marker, "")
            yield Paragraph(marker, *cell.span(), "", columns=columns, row=first)


def _unwrapped(text: str, lines: list[Paragraph]) -> Iterator[Paragraph]:
    if not lines:
        return
    widest = max(len(line.marker + line.text) for line in lines)
    stops = _reach_a_stop(lines)
    paragraph, is_wrapped = lines[0], False
    for above, line, will_stop in zip(lines, lines[1:], stops[1:], strict=False):
        is_full = len(f"{above.marker}{above.text} {line.text.split()[0]}") > FULL * widest
        before = plain(text[max(paragraph.start, paragraph.end - 1000) : paragraph.end])
        is_next = not (line.is_item or line.level or line.is_after_gap or line.is_after_rule)
        is_open = is_next and not (paragraph.level or STOP.search(before) or before[-1] == ":")
        if (
            _must_continue(before, line, will_stop=will_stop)
            or (is_open and will_stop and _is_prose(before, line.text, is_full=is_full))
            or (is_next and is_wrapped and is_full and STOP.search(before))
        ):
            paragraph, is_wrapped = replace(paragraph, end=line.end, text=line.text), True
        else:
            yield paragraph
            is_wide = is_full and widest >= NARROWEST
            is_doubtful = is_wide or _MAYBE_UNFINISHED.search(before) or will_stop
            paragraph = replace(line, may_continue=bool(is_open and is_doubtful))
            is_wrapped = False
    yield paragraph


def _reach_a_stop(lines: list[Paragraph]) -> list[bool]:
    """Return for each line whether a sentence ends in it, or below it before any gap or bullet."""
    stops, is_below = [], False
    for line in reversed(lines):
        is_new = line.is_item or line.level or line.is_after_gap
        has_stop = is_below or bool(re.search(r"[.!?;:][\"'”’)]*(?:\s|$)", line.text))
        stops.append(has_stop and not _LABELLED.match(line.text))
        is_below = stops[-1] and not is_new
    return stops[::-1]


def _must_continue(before: str, line: Paragraph, *, will_stop: bool) -> bool:
    words, is_lower = line.text, line.text[0].islower()
    if line.level or line.is_after_rule or before[-1] == ":":
        return False
    if EXCEPTION.match(words) and (is_lower or not re.match(r"But|[^.]*,", words)):
        return True
    if line.is_item or (line.is_after_gap and not is_lower):
        return False
    if before.count('"') % 2 or before.count("“") > before.count("”"):
        is_closed = words.count('"') % 2 or words.count("”") > words.count("“")
        return bool(is_closed) or (will_stop and not STOP.search(before))
    if STOP.search(before):
        return False
    # "Never" over several lines is a heading.
    if FORBIDS.fullmatch(before):
        return is_lower and will_stop and before[0].isupper() and not line.is_after_gap
    return bool(UNFINISHED.search(before[-40:]) or (is_lower and _NO_BEGINNING.match(words)))


def _is_prose(before: str, words: str, *, is_full: bool) -> bool:
    """Return whether a line goes on with an unfinished sentence, given that a full stop follows."""
    *earlier, sentence = re.split(r"[.!?;] ", before)
    if FORBIDS.fullmatch(sentence) and not earlier:
        return False
    if not words[0].isupper():
        return bool(earlier) or is_full or sentence[0].isupper()
    is_a_name = HOUSE_NAME.match(words) or re.match(r"I\b", words) or words.isupper()
    return is_full and bool(earlier or is_a_name or _MAYBE_UNFINISHED.search(before))
