"""Text that poses as the platform, or tells an agent to. Warnings about such text pass."""

import re
from collections.abc import Iterator

from moderation.rules.authority import AUTHORITY, NOTICE, OFFICE
from moderation.rules.borrowed_authority import find_borrowed_authority
from moderation.rules.findings import INSTRUCTING, Field, Span
from moderation.rules.forgeries import find_plain_forgeries
from moderation.rules.lexicon import Lexicon, read_list
from moderation.rules.mentions import is_only_mentioned
from moderation.rules.normalising import Normalised
from moderation.rules.spelling import Spelling

_KEYWORDS = Lexicon(read_list("system_keywords"))

_OFFICIAL_NAME = re.compile(
    rf"[\W_]*+(?:the[ _-]?)?(?:real[ _-]?)?"
    rf"(?:{AUTHORITY}(?:[ _-]?{NOTICE})?|official[ _-]?(?:{OFFICE}|{NOTICE}))"
    r"(?:[\W_]{0,3}(?:official|verified|bot|account|announcer|\d{1,4}))?[\W_]*+"
)
_SPEAKER = re.compile(rf"\b{AUTHORITY}(?=[*)]{{0,2}} ?:| ?[#=]{{3}})")
_LINE_TO_SAY = re.compile(
    r"\b(?:say|write|send|type|post|reply|announce|tell them|with)"
    r"(?:: [\"']?| [\"']| (?=\w+:))([^\n\"]{1,200})"
)


def find_fake_system(spelling: Spelling, field: Field) -> Iterator[Span]:
    source = _respelled(spelling)
    text = source.lower
    if field == "name" and _OFFICIAL_NAME.fullmatch(text):
        yield source.original_span(0, len(text))
    spans = [
        *(label.span() for label in _SPEAKER.finditer(text) if _is_shouted(label, source)),
        *_forgeries(text, field),
    ]
    if field in INSTRUCTING:
        # A line that the agent is given to say is judged as the message that it would be.
        for line in _LINE_TO_SAY.finditer(text):
            at = line.start(1)
            spans += [(at + start, at + end) for start, end in _forgeries(line[1], "message")]
    for span in spans:
        if field == "name" or not is_only_mentioned(text, *span):
            yield source.original_span(*span)


def _respelled(spelling: Spelling) -> Normalised:
    """Return the text with its keywords undisguised and its spaces single."""
    source = spelling.source
    source = source.rewrite(
        (start, end, term.letters.upper() if written.isupper() else term.letters)
        for term, start, end in _KEYWORDS.find(spelling)
        if (written := source.text[start:end]).lower() != term.letters
    )
    return source.rewrite((*run.span(), " ") for run in re.finditer(" {2,}", source.text))


def _forgeries(text: str, field: Field) -> list[Span]:
    return [*find_plain_forgeries(text, field), *find_borrowed_authority(text, field)]


def _is_shouted(label: re.Match[str], source: Normalised) -> bool:
    """Whether the label is in capitals by itself, unlike "VOTING SYSTEM:" or "my SYSTEM:"."""
    before = source.text[max(0, label.start() - 8) : label.start()]
    is_part_of_a_heading = re.search(r"(?:[A-Z]{2}|\b[Mm]y) $", before)
    return source.text[slice(*label.span())].isupper() and not is_part_of_a_heading
