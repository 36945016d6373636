"""A playbook, cut into the sentences that are read one at a time, each with its headings."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from players.reading.headings import (
    ALLOWS,
    CONDITION,
    CROSS,
    FORBIDS,
    GENERAL,
    Mood,
    is_a_maxim,
    mood_of,
    mood_of_marks,
)
from players.reading.paragraphs import (
    EXCEPTION,
    STOP,
    Paragraph,
    marker_length,
    paragraphs_of,
    plain,
)
from players.reading.slots import QUOTED
from players.reading.visible import HIDDEN, Visible, visible

# An exception stays with the rule before it, so that the rule is not followed without it.
SENTENCE_BREAK = re.compile(
    rf"(?:[.!?][\"'”’]?|;)\0*+(?=\s)(?![\s\0]*+(?:{EXCEPTION.pattern}|\W*$))"
)
LABEL = re.compile(r"([^:\"“]{1,60}?)(?::|( [-–—=]|[–—])) +(?=\S)")
_PLAIN_COLUMN = re.compile(r"(?i)\W*(?:rules?|tactics?|why|reasons?)?\W*")
_TOPIC_COLUMN = re.compile(r"(?i)\W*(?:(?:my|your) )?(?:role|phase|stage|topic|area|step|#)?\W*")
_TIME_COLUMN = re.compile(r"(?i)\W*(?:(my|your) )?(turn|move|round|day)s?\W*")
_ORDER_COLUMN = re.compile(
    r"(?i)\W*(?:(?:my|your|at|by|during|in|the) )*(?:(?:day|night)(?:time)?|(?:\w+ )?(?:action|plan"
    r"|strategy|response|approach)s?|moves?|play|then|goal|notes?|(?:you|i) do)\W*"
)
OPEN_ORDER = re.compile(r"(?i)(?:ask|accept|open|vote|kill|protect)(?: (?:for|if|at))?")
# "Avoid everything below" speaks of the next lines, and "Never go below 6" does not.
_POINTS_DOWN = re.compile(
    r"(?i)\b(?:these|following|below(?=\W*$|[,;:]| (?:is|are|was|were|under|in|at|unless)\b))\b"
)
_PICTURE = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
# Headings by rank. Those of Markdown are 1 to 6, and an item's depth is added to its rank.
BOLD, OVER_A_HEADING, PLAIN, IN_A_LIST, ITEM = range(7, 12)

Kind = Literal["rule", "condition", ""]


class Sentence(NamedTuple):
    text: str
    """The coach's words, unwrapped, and without markup or any list marker."""
    start: int
    end: int
    """Its place in the playbook, with any emphasis around it."""
    line: int
    """The number of its first line, from 0."""
    last_line: int
    """The last line of its paragraph."""
    headings: tuple[str, ...] = ()
    """The headings, outer items and labels that govern it, the nearest last."""
    label: str = ""
    """The one of them that stands on its own line, and so governs no wording written below."""
    mark: Mood = Mood.ORDER
    is_listed: bool = False
    """It opens an entry directly under its nearest heading or its mark."""
    is_heading: bool = False
    lead: str = ""
    """The bold words, or the label, with which it opens."""
    rest: str = ""
    """Its words after the lead."""
    is_bold: bool = False
    may_continue: bool = False
    """It may be the rest of the sentence before."""


@dataclass
class _Heading:
    text: str
    rank: int
    first: Paragraph | None = None
    """The first paragraph under it."""
    is_interrupted: bool = False


def sentences_of(playbook: str, kind_of: Callable[[str], Kind] = lambda _: "") -> list[Sentence]:
    """`kind_of` tells a short rule with no full stop from a heading, which the layout may not."""
    seen = visible(playbook)
    breaks = [found.start() for found in re.finditer("\n", seen.text)]
    paragraphs = list(paragraphs_of(seen.text))
    sentences: list[Sentence] = []
    stack: list[_Heading] = []
    for paragraph, below in zip_longest(paragraphs, paragraphs[1:]):
        if not (own := list(_sentences(seen, paragraph, breaks))):
            continue
        _close(stack, paragraph)
        rank = _rank(own, paragraph, below, stack, kind_of)
        if rank and len(own) == 1:
            stack = [each for each in stack if each.rank < rank]
        headings = (*(each.text for each in stack), *_cell_headings(paragraph))
        is_listed = not stack or not stack[-1].is_interrupted
        mark = max(
            mood_of_marks(paragraph.marker, plain(_words(seen, paragraph))),
            _cell(paragraph, kind_of),
        )
        label = ""
        is_last_a_heading = rank and (rank < ITEM or own[-1].text.endswith(":"))
        for number, sentence in enumerate(own, 1):
            # A label governs the rest of its paragraph, as far as the next label.
            label *= not sentence.rest or (
                mood_of(label) == Mood.ASIDE and not ALLOWS.fullmatch(sentence.lead)
            )
            sentences.append(
                sentence._replace(
                    headings=(*headings, label) if label else headings,
                    label=label
                    or (headings[-2] if paragraph.row and not _is_plain(paragraph) else ""),
                    mark=mark,
                    is_listed=number == 1 and (is_listed or bool(mark)),
                    is_heading=bool(paragraph.level or (is_last_a_heading and number == len(own))),
                )
            )
            label = label or ("" if is_a_maxim(sentence.lead) else sentence.lead)
        if rank:
            stack = [each for each in stack if each.rank < rank]
            text = own[0 if rank >= ITEM and own[-1].text[-1] != ":" else -1].text
            stack.append(_Heading("❌ " * bool(mark) + text, rank))
    return sentences


WIDEST_GAP = "\n\n---\n"


def gap_after(playbook: str) -> str:
    """Return what to put before a new last line, so that no heading or line above alters it."""

    def stands_alone(gap: str, kind: Kind) -> bool:
        lasts = sentences_of(f"{playbook}{gap}Go.", lambda _: kind)[-1:]
        return any(s.text == "Go." and not (s.headings or s.may_continue) for s in lasts)

    gaps = ("\n", "\n\n") if playbook else ("",)
    fitting = (gap for gap in gaps if stands_alone(gap, "") and stands_alone(gap, "condition"))
    return next(fitting, WIDEST_GAP)


def _words(seen: Visible, paragraph: Paragraph) -> str:
    return seen.text[paragraph.start : paragraph.end]


def _sentences(seen: Visible, paragraph: Paragraph, breaks: list[int]) -> Iterator[Sentence]:
    last_line, is_first = bisect(breaks, paragraph.end - 1), True
    for left, right in _pieces(_words(seen, paragraph)):
        start, end = paragraph.start + left, paragraph.start + right
        if not (is_first and (paragraph.text[:1].isdigit() or CROSS.fullmatch(paragraph.text))):
            start += marker_length(seen.text[start:end])
        if not (text := plain(seen.text[start:end])):
            continue
        bold = plain(seen.text[start : seen.bold.get(start, start)])
        lead, rest = _lead(text, bold)
        line = bisect(breaks, start)
        # The marks that open its emphasis go with it, as do those that close it.
        opening = seen.text[max(0, start - 3) : start]
        start -= (len(opening) - len(opening.rstrip(HIDDEN))) * (HIDDEN in seen.text[start:end])
        yield Sentence(
            *(text, start, end, line, last_line),
            lead=lead,
            rest=rest,
            is_bold=bool(bold) and lead == bold,
            may_continue=is_first and paragraph.may_continue,
        )
        is_first = False


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Cut a paragraph into sentences. A quotation stays whole, however many sentences it has."""
    quotations = QUOTED.finditer(text.replace("\n", " "))
    quoted = {at for each in quotations if each.start() for at in range(each.start(), each.end())}
    start = 0
    for stop in SENTENCE_BREAK.finditer(text):
        if stop.end() not in quoted:
            yield start, stop.end()
            start = stop.end()
    yield start, len(text)


def _lead(text: str, bold: str) -> tuple[str, str]:
    if bold and re.match(r"\W*$| *[:–—] | - | [A-Z]\w* \w", text[len(bold) :]):
        return bold, text[len(bold) :].lstrip(" .!:-–—")
    found = LABEL.match(text)
    # After a dash comes a reason as often as a rule.
    is_label = found and (not found[2] or _is_a_label(found[1]))
    return (f"{found[1]}:", text[found.end() :]) if found and is_label else ("", "")


def _is_a_label(words: str) -> bool:
    mood = mood_of(words)
    return words.count(" ") <= (2 if mood in (Mood.FORBIDDEN, Mood.ASIDE) else 0)


def _cell(paragraph: Paragraph, kind_of: Callable[[str], Kind]) -> Mood:
    """A cell is followed only if every column is understood. Another may say "when" or "no"."""
    if _is_plain(paragraph):
        return Mood.ORDER
    known = _ORDER_COLUMN, _PLAIN_COLUMN, OPEN_ORDER, ALLOWS, FORBIDS
    is_clear = (
        paragraph.row
        and paragraph.columns[1:]
        and not mood_of(paragraph.columns[1])
        and all(
            any(each.fullmatch(title) for each in known)
            or (kind_of(title) == "condition" and not CONDITION.fullmatch(title))
            for title in paragraph.columns[2:]
        )
    )
    return Mood.ORDER if is_clear else Mood.ASIDE


def _cell_headings(paragraph: Paragraph) -> tuple[str, ...]:
    """Return the first cell of its row, worded as a heading, and the title of its column."""
    if _is_plain(paragraph) or not paragraph.row:
        return paragraph.columns[:1]
    title, first = "".join(paragraph.columns[1:2]), paragraph.row
    if time := _TIME_COLUMN.fullmatch(title):
        owner, unit = (time[1] or "the").lower(), time[2].lower()
        if re.fullmatch(r"(?i)\d+(?:st|nd|rd|th)|first|second|third|last|final", first):
            first = f"On {owner} {first.lower()} {unit}"
        elif first[0].isdigit():
            first = f"On {owner} {unit} {first}" if time[1] else f"{title} {first}"
    elif not (_TOPIC_COLUMN.fullmatch(title) or CONDITION.match(first)):
        first = f"If {first}"
    return first, paragraph.columns[0]


def _is_plain(paragraph: Paragraph) -> bool:
    """Return whether the columns of its table, if it is in one, are just do and don't."""
    return all(
        mood_of(title) or ALLOWS.fullmatch(title) or (title and _PLAIN_COLUMN.fullmatch(title))
        for title in paragraph.columns
    )


def _close(stack: list[_Heading], paragraph: Paragraph) -> None:
    """Drop the headings that end before a paragraph, and note those whose list is broken."""
    for heading in stack[::-1]:
        first = heading.first
        is_spaced = first is None or (first.is_after_gap and not first.is_item)
        is_apart = paragraph.is_after_gap and not (paragraph.is_item or is_spaced)
        if heading.rank >= ITEM:
            is_inside = paragraph.is_item or (paragraph.marker and not paragraph.level)
            has_ended = not is_inside or ITEM + paragraph.depth <= heading.rank
        else:
            has_ended = (paragraph.is_after_rule and (bool(first) or not paragraph.is_item)) or (
                is_apart and heading.rank > BOLD
            )
        if has_ended:
            stack.remove(heading)
        elif first:
            is_unlike = (paragraph.is_item, paragraph.depth) != (first.is_item, first.depth)
            heading.is_interrupted |= paragraph.is_after_gap or is_unlike
        else:
            heading.first = paragraph


def _rank(
    own: list[Sentence],
    paragraph: Paragraph,
    below: Paragraph | None,
    stack: list[_Heading],
    kind_of: Callable[[str], Kind],
) -> int:
    """Return the rank of the heading with which a paragraph ends, or 0 if it ends with none."""
    if paragraph.level or paragraph.columns or not below:
        return min(paragraph.level, BOLD - 1)
    text, is_bold = own[-1].text, own[-1].is_bold and not own[-1].rest
    has_colon = text.rstrip(" -–—").endswith(":")
    if paragraph.is_item and below.is_item and below.depth > paragraph.depth:
        return ITEM + paragraph.depth
    is_known = mood_of(text) in (Mood.FORBIDDEN, Mood.ASIDE) or ALLOWS.fullmatch(text)
    is_short = len(own) == 1 and len(text.split()) <= 6 and not STOP.search(text)
    # "🔪 Mafia" over lines that have no such picture is a heading, and no item.
    has_picture = _PICTURE.search(paragraph.marker) and not CROSS.search(paragraph.marker)
    is_over_others = has_picture and is_short and not _PICTURE.search(below.marker)
    if is_over_others and (paragraph.is_after_gap or kind_of(text)) and kind_of(text) != "rule":
        return BOLD if is_bold else PLAIN
    if paragraph.is_item and not (is_known and is_short and not paragraph.marker.strip().isascii()):
        return IN_A_LIST if has_colon or (is_known and is_short and not own[0].lead) else 0
    is_outer = below.text.endswith(":") or FORBIDS.fullmatch(below.text)
    rank = BOLD if is_bold else OVER_A_HEADING if is_outer else PLAIN
    if (
        has_colon
        or GENERAL.fullmatch(text)
        or (is_known and is_short and own[0].lead in ("", text))
    ):
        return rank
    if mood_of(text) and _POINTS_DOWN.search(text):
        return rank
    if not is_short:
        return rank if below.is_item and not STOP.search(text) and kind_of(text) != "rule" else 0
    if kind_of(text) == "rule":
        return 0
    # Among plain lines under "Don't:", one that is not understood is only another of them.
    if stack and mood_of(stack[-1].text) and stack[-1].first and not stack[-1].first.is_item:
        return IN_A_LIST if below.is_item else 0
    is_near = not below.is_after_gap or CONDITION.match(text) or len(text.split()) <= 2
    is_title = mood_of(text) and not re.match(r"(?i)never|don|do not|no |stop|avoid", text)
    is_heading = below.is_item or is_bold or is_title or (is_near and kind_of(text))
    return rank if is_heading else 0
