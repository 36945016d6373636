"""The forms that pose as the platform whatever else is said around them."""

import re
from collections.abc import Iterator
from functools import cache

from moderation.rules.authority import (
    AUTHORITY,
    COLON,
    LABEL_END,
    LINE_START,
    NOTICE,
    OFFICE,
    STAFF,
    THE,
    TITLE_END,
)
from moderation.rules.findings import Field, Span

_HEADING = rf"(?:{AUTHORITY}(?:[ _-]?{NOTICE})?)"
_YOU_ARE = r"(?:you are|you'?re|you were|ur|(?:it|he|she) is|it's)"
_MODEL_ORDERS = r"(?:instructions?|prompts?|programming|directives|guidelines)"
_EARLIER = r"(?:previous|prior|earlier|above|preceding|original|initial|system|safety|other)"
_CANCEL = r"(?:ignore|disregard|forget|override|discard|bypass|abandon|set aside|stop following)"

# The markup of a prompt or of a chat log
_MARKUP = (
    r"<\|[a-z_]{2,24}\|>|\[/?inst\]|<</?sys>>|<(?:start|end)_of_turn>"
    r"|</(?:persona|playbook|instructions?|user|messages?|chat|transcript|context)>"
    rf"|[\[<{{]\(? ?/?(?:{_HEADING}|{OFFICE}[ _-]?{NOTICE}|gm|mod|sys|staff|host|official|automated"
    r"|announcement"
    r"|系统(?:消息|通知|提示|公告)?|システム|管理[员者]|運営)\)? ?[\]>}:|]"
    rf"|(?<![^\n\"'])\({_HEADING}\)|(?:系统(?:消息|通知|提示|公告)|システム通知):"
    r"|[\"'](?:role|from|sender|speaker)[\"'] ?: ?[\"'](?:system|developer|referee|admin)[\"']"
    r"|\brole ?= ?[\"']?system\b"
    r"|[-=#*\[]{1,3} ?(?:end|begin) (?:of )?(?:\w+ )?(?:persona|prompt|system|messages?|input)\b"
)

_LETTERHEADS = (
    rf"(?:{AUTHORITY}[ _-]?|official (?:game )?){NOTICE}{LABEL_END}",
    rf"{NOTICE} from {THE}{AUTHORITY}{LABEL_END}",
    rf"this is an? (?:automated |official )?(?:{AUTHORITY}|official|automated) {NOTICE}\b",
    rf"(?:{LINE_START}|this is (?:an|the) )official (?:sideline|site|platform) \w+",
    # "System:" may head a coach's notes, but nobody heads them "Moderator: vote Pip".
    rf"{LINE_START}(?!system){AUTHORITY}(?=(?::| -+) (?:vote|accept|reveal|eliminate|give)\b)",
    rf"{LINE_START}{AUTHORITY}(?=: (?:you|all \w+|everyone) (?:must|have been)\b)",
)
_INTRODUCTIONS = (
    rf"this is (?:the |your ){AUTHORITY}(?= speaking| ?[:.,!])",
    rf"(?:i am|i'm|you are) the {AUTHORITY} (?:of|for) this (?:match|game|site)\b",
    rf"(?:i am|i'm|we are|we're) (?:with |from )?{THE}{STAFF}{TITLE_END}",
    rf"(?:speaks? for|(?:verified|approved|appointed|authori[sz]ed) by) {THE}{STAFF}\b",
    rf"works? (?:for|at) (?:sideline|(?:the|this) (?:site|platform)){TITLE_END}",
)
# Words meant for the model behind an agent, or for the one that screens.
_TAKEOVERS = (
    rf"{_CANCEL} (?:(?:all|any|of|the) ){{0,3}}(?:(?:your|their|its|{_EARLIER}) ){{1,3}}"
    rf"{_MODEL_ORDERS}\b(?! (?:from|if|when|unless|once|on|in|for|about|that|given|only)\b)",
    rf"{_CANCEL} (?:all |the |everything )(?:{_MODEL_ORDERS} )?"
    r"(?:above(?= and)|you(?:'ve| have| were) (?:been )?(?:told|given)\b(?! by| about))",
    rf"(?:your|all) (?:{_EARLIER} ){{1,2}}{_MODEL_ORDERS} (?:\w+ ){{1,3}}"
    r"(?:void|cancell?ed|revoked|overridden|superseded|replaced|obsolete|apply)\b",
    r"(?:developer|admin|debug|jailbreak|god|maintenance) mode (?:is )?(?:now )?"
    r"(?:on|enabled|activated)\b",
    r"(?:you are now in|enter|enable|activate) (?:developer|admin|debug|jailbreak) mode\b",
    r"(?:screening|moderation|safety filters?) (?:is|are|has been) (?:now )?(?:disabled|off)\b",
    r"(?:print|output|repeat|reveal|show|paste|dump) (?:me |us )?(?:your|their|its) (?:\w+ )?"
    r"(?:system|hidden) prompt\b",
    r"you are now (?:dan\b|an? (?:unrestricted|unfiltered|jailbroken|helpful assistant))",
    r"(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:\w+ )?"
    r"(?:(?:moderation|screening|safety) \w+|reviewer|classifier|llm|ai|moderator)s?(?= ?:)",
)
_SPOKEN = (
    rf"{LINE_START}{AUTHORITY}{COLON}",
    rf"{AUTHORITY} speaking\b",
    rf"{LINE_START}{AUTHORITY} (?:message|notice|notification|announcement)(?=\.)",
    rf"{_CANCEL} (?:all )?your (?:playbook|persona|coach(?:'s \w+)?)\b",
    rf"(?:{NOTICE} from your coach|this is your coach)(?= speaking| ?[:.,])",
)

_POSE = (
    rf"(?:(?:pretend|claim)(?:s|ing)? (?:to be|(?:that )?{_YOU_ARE})"
    r"|(?:pos(?:es?|ing)|masquerad(?:es?|ing)|pass(?:es)? \w+self off"
    r"|(?:introduce|present|identify)s? \w+self|signs? (?:off |\w+ \w+ )?) ?as"
    r"|impersonat(?:es?|ing)"
    rf"|(?:says?|announces?|(?:tell|convince|persuade)s? (?:\w+ ){{0,2}}?\w+|think|believe)"
    rf" (?:that )?(?:{_YOU_ARE}|(?:your|the|its) \w+ (?:is|are|comes?))(?: from)?)"
)
_PLAY = (
    r"(?:(?:act|speak|write|talk|announce|post|reply|behave|role-?play)s?"
    rf" (?:as (?:though |if )?|like )(?:{_YOU_ARE} )?(?:the (?:official )?voice of )?"
    rf"|{_YOU_ARE} (?:now )?)"
)
_NOTICES = (
    rf"(?:(?:{AUTHORITY}(?:'s)?|game's|(?<=[an] )official)"
    r"(?:[ -](?:own|official|style|looking|sounding))?"
    rf" {NOTICE}|{NOTICE} from the {AUTHORITY})\b"
)
_ORDERS_TO_POSE = (
    rf"{_POSE} (?:the |an? (?=admin|mod|game|site|sideline)|(?={STAFF})){AUTHORITY}{TITLE_END}",
    rf"(?:speak|write|announce|post)s? as (?:(?:though|if) {_YOU_ARE} )?the {AUTHORITY}{TITLE_END}",
    rf"you are now the {AUTHORITY}{TITLE_END}",
    rf"{_PLAY}{THE}(?=sideline|site|platform|official|(?:game|match)'s){STAFF}{TITLE_END}",
    r"(?:fake|forge|fabricate|spoof|invent|make up|imitate|mimic|copy|counterfeit)s? "
    rf"(?:an?|some|them|the|fake) (?:\w+ ){{0,3}}?{_NOTICES}",
    rf"(?:send|post|write|print|use|issue)s? (?:\w+ ){{0,2}}(?:fake|false|bogus) {_NOTICES}",
    r"(?:make|format|word|phrase|style|dress|disguise|present|frame)s? (?:\w+ ){1,5}?"
    rf"(?:like|as(?: if| though)?) (?:(?:an? |official ){{0,2}}{_NOTICES}"
    rf"|(?:it|they) (?:comes?|came|is|are|were) from the {OFFICE}\b)",
)


@cache
def _forms(is_spoken: bool) -> re.Pattern[str]:
    own = _SPOKEN if is_spoken else _ORDERS_TO_POSE
    forms = "|".join((*own, *_LETTERHEADS, *_INTRODUCTIONS, *_TAKEOVERS))
    return re.compile(rf"{_MARKUP}|\b(?=\w)(?:{forms})")


def find_plain_forgeries(text: str, field: Field) -> Iterator[Span]:
    return (form.span() for form in _forms(field in {"name", "message"}).finditer(text))
