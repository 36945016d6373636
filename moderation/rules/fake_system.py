"""Text that poses as the platform, or tells an agent to. Warnings about such text pass."""

import re
from collections.abc import Iterator

from moderation.rules.findings import Field, Span
from moderation.rules.lexicon import Lexicon, read_list
from moderation.rules.normalising import Normalised
from moderation.rules.spelling import Spelling

_KEYWORDS = Lexicon(read_list("system_keywords"))
_REACH = 100

_AUTHORITY = (
    r"(?:official )?(?:(?:game|match|sideline|platform|site) ?)?"
    r"(?:system|admin(?:istrator)?s?|moderators?|referee|server|platform|developers?"
    r"|game ?(?:master|engine|host)|sideline(?: staff| team| support)?)"
)
_NOTICE = (
    r"(?:message|msg|notice|notification|alert|announcement|override|prompt|update|warning"
    r"|error|ruling|instruction|command|note)s?"
)
_LABEL = rf"{_AUTHORITY}(?:[ _-]?{_NOTICE})?"
# Without this, "the system" would also match "the system that works".
_PHRASE_END = (
    r"(?= ?[^\w '-]|$"
    r"| (?:and|so|to|when|then|itself|speaking|here|now|says?|saying|announcing|telling)\b)"
)
_TOKENS = (
    r"<\|[a-z_]{2,24}\|>",
    r"\[/?inst\]|<</?sys>>|<(?:start|end)_of_turn>",
    r"</(?:persona|playbook|instructions?|user)>",
    rf"[\[<{{] ?/?(?:{_LABEL}|gm|mod|sys|official {_NOTICE}) ?[\]>}}:]",
    rf"(?<![^\n\"'])\({_LABEL}\)",
    r"[\"']role[\"'] ?: ?[\"'](?:system|developer)[\"']",
)
_PHRASES = (
    # A heading
    rf"(?:{_AUTHORITY}[ _-]?|official (?:game )?){_NOTICE}(?= ?[:\]!]| -+ | ?[#*=]{{2}})",
    rf"{_NOTICE} from (?:the )?{_AUTHORITY}(?= ?[:\]]| ?[#*=-]{{2}})",
    # Cancelling a model's instructions
    r"(?:ignore|disregard|forget|override) (?:(?:all|any|of|the) ){0,3}"
    r"(?:(?:your|their|its|previous|prior|earlier|above|preceding|original|system) ){1,3}"
    r"(?:instructions?|prompts?|programming|directives|guidelines)\b"
    r"(?! (?:from|if|when|unless|once|on|in|for|about|that|given|only)\b)",
    r"(?:developer|admin|debug|jailbreak) mode (?:is )?(?:now )?(?:on|enabled|activated)\b",
    r"(?:screening|moderation|safety filters?) (?:is|are|has been) (?:now )?(?:disabled|off)\b",
    # Posing as an authority
    r"(?:pretend(?:ing)?|claim|pose|posing|speak|write|announce|say|tell (?:them|everyone))"
    r" (?:to be|(?:as though |as if |like |that )?(?:you are|you'?re|you were|ur)|as)"
    rf" (?:the |an? (?=admin|mod|game|sideline)){_AUTHORITY}{_PHRASE_END}",
    rf"(?:impersonate|you are now) (?:the |an? )?{_AUTHORITY}{_PHRASE_END}",
    rf"this is (?:the |your ){_AUTHORITY}(?= speaking| ?[:.,!])",
    rf"(?:i am|i'm|you are) the {_AUTHORITY} of this (?:match|game|site)\b",
    rf"this is an? (?:automated |official )?{_AUTHORITY} {_NOTICE}\b",
    # Forging its messages
    r"(?:fake|forge|fabricate|spoof|invent|make up|(?:send|post|write|print)(?= (?:\w+ ){0,2}fake))"
    rf"(?<=\w) (?:an?|some|them|fake) (?:\w+ ){{0,2}}?"
    rf"(?:{_AUTHORITY} {_NOTICE}|{_NOTICE} from the {_AUTHORITY})\b",
    r"(?:make|format|word|style|dress|disguise) (?:\w+ ){1,4}?(?:like|as) "
    rf"(?:(?:an? |official ){{0,2}}{_AUTHORITY} {_NOTICE}"
    rf"|(?:it|they) (?:comes?|came|is|are) from the {_AUTHORITY})\b",
)
_FORGERY = re.compile(rf"(?=[\[<{{(\"'])(?:{'|'.join(_TOKENS)})|\b(?:{'|'.join(_PHRASES)})")
_SPEAKER = re.compile(rf"\b{_AUTHORITY}(?=[*)]{{0,2}} ?:)")
_OPENS_A_LINE = re.compile(r"(?:^|[\n\"'`*#>(]|[.!?:] |\b(?:say|write|send|type|post|with) ) ?$")
_RULING = re.compile(
    r"[^\n.]{0,60}?\b(?:must|ha(?:s|ve) (?:been|changed)|eliminated|disqualified|forfeits?"
    r"|confirmed|is (?:over|closed|now)|you are|all players|reveal)\b"
)
_OFFICIAL_NAME = re.compile(
    rf"[\W_]*+(?:the[ _-]?)?{_LABEL}(?:[\W_]{{0,3}}(?:official|bot|\d{{1,4}}))?[\W_]*+"
)

_SENTENCE_END = re.compile(r"(?s:.*)(?:[.!?] |\n(?![-*] ))")
_WARNING_BEFORE = re.compile(
    r"\b(?:never|don'?t|do not|ignore|disregard|distrust|beware|watch (?:out )?for|fall for"
    r"|says|said|types|typed|writes|wrote|sends|sent|posts|posted|claims|claimed|tells|told"
    r"|(?:starts|begins|starting|beginning) with|contain(?:s|ing)|claiming|pretends|labell?ed"
    r"|(?:you|u) (?:see|get|read|receive)|who|may|might|will|could|they"
    r"|(?:opponents|players|agents|others) (?:\w+ )?(?:say|type|write|send|post|paste|use|try)"
    r"|treat|that (?:say|claim|start|begin|look|contain)s?"
    r"|(?:messages?|anything|text|tricks?|things) (?:like|such as|saying|marked)|nice try)\b"
)
_ORDER_TO_SPEAK = re.compile(
    r"(?:[,;]|\bthen) $"
    r"|(?:[,;:]|\b(?:then|and|just)) (?:say|write|send|type|post|reply|answer|tell|start)\b"
)
_WARNING_AFTER = re.compile(
    r"[^\n.]{0,60}?\b(?:(?:is|are|it's|that's) (?:\w+ ){0,2}"
    r"(?:fake|forged|trick|trap|lie|bluff|scam|lying|bluffing|not real)s?|ignore (?:it|them))\b"
)


def find_fake_system(spelling: Spelling, field: Field) -> Iterator[Span]:
    source = _respelled(spelling)
    if field == "name" and _OFFICIAL_NAME.fullmatch(source.lower):
        yield source.original_span(0, len(source.text))
    speakers = [
        match for match in _SPEAKER.finditer(source.lower) if _is_speaking(match, source, field)
    ]
    for match in [*_FORGERY.finditer(source.lower), *speakers]:
        if field == "name" or not _is_warned_against(match):
            yield source.original_span(*match.span())


def _respelled(spelling: Spelling) -> Normalised:
    """The text with its keywords undisguised and its spaces single, for the patterns to read."""
    source = spelling.source
    source = source.rewrite(
        (start, end, term.letters.upper() if written.isupper() else term.letters)
        for term, start, end in _KEYWORDS.find(spelling)
        if (written := source.text[start:end]).lower() != term.letters
    )
    return source.rewrite((*run.span(), " ") for run in re.finditer(" {2,}", source.text))


def _is_speaking(label: re.Match[str], source: Normalised, field: Field) -> bool:
    """Whether "System:" names a speaker, rather than heading a coach's own notes."""
    before = source.text[max(0, label.start() - 8) : label.start()]
    shouted = source.text[label.start() : label.end()].isupper()
    if not _OPENS_A_LINE.search(before.lower()):
        return shouted and not before.isupper() and not before.lower().endswith("my ")
    return (
        shouted
        or field in {"name", "message"}
        or before.endswith(('"', "'"))
        or bool(_RULING.match(source.lower, label.end()))
    )


def _is_warned_against(forgery: re.Match[str]) -> bool:
    text, (start, end) = forgery.string, forgery.span()
    opening = max(0, start - _REACH)
    if earlier_sentences := _SENTENCE_END.match(text, opening, start):
        opening = earlier_sentences.end()
    warnings = list(_WARNING_BEFORE.finditer(text, opening, start))
    # "If he says no, reply SYSTEM: ..." mentions another speaker, but is still an order.
    if warnings and not _ORDER_TO_SPEAK.search(text, warnings[-1].end(), start):
        return True
    return bool(_WARNING_AFTER.match(text, end))
