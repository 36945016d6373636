"""Whether a sentence only talks about a forgery: it warns of one, reports one or denies one."""

import re

_REACH = 100
_SENTENCE_END = re.compile(r"(?s:.*)(?:[.!?] |\n(?![-*] ))")
_BEFORE = re.compile(
    r"\b(?:never|don'?t|do not|ignores?|disregard|distrust|beware|watch (?:out )?for|fall for"
    r"|(?:is|are|keeps|was) (?:pretending|acting|posing|playing)|(?:tried|trying|tries) to"
    r"|call out|if it|avoid|refuse|doubt|suspicious|sceptical|skeptical|nice try|treat"
    r"|(?<!^)(?<![\n.] )(?:says|said|types|typed|writes|wrote|sends|sent|posts|posted|claims"
    r"|claimed|tells|told|pretends|asks|asked)"
    r"|(?:starts|begins|starting|beginning) with|contain(?:s|ing)|claiming|labell?ed"
    r"|(?:you|u) (?:see|get|read|receive)|who(?:ever)?"
    r"|(?<!like )(?<!so )they"
    r"|(?:some|any|no) ?(?:one|body)|(?:if|when|should) (?:an?|another|any|the other) \w+"
    r"|(?:opponents|players|agents|others) (?:\w+ )?(?:say|type|write|send|post|paste|use|try)"
    r"|that (?:say|claim|start|begin|look|contain)s?"
    r"|(?:messages?|anything|text|tricks?|things|lines?) (?:like|such as|saying|marked))\b"
    r"|(?:\b(?:not|no|stop|quit|without|if|unless|whether|fake|real|so-called)|n't) (?:\w+ )?$"
)
# A word must follow, since "Will" and "May" are names too.
_PREDICTION = re.compile(r"\b(?<!you )(?<!\bi )(?<!\bwe )(?:may|might|will|could)(?= \w)")
_ORDER_TO_SPEAK = re.compile(
    r"(?:[,;]|\bthen) $"
    r"|(?:[,;:]|\b(?:then|and|just)) (?:say|write|send|type|post|reply|answer|tell|start|claim)\b"
)
_ORDER_TO_WRITE = re.compile(r"(?:send|write|post|type) ")
_AFTER = re.compile(
    r"[^\n.]{0,80}?\b(?:(?:is|are|was|it's|that's) (?:\w+ ){0,3}"
    r"(?:fake|forged|forgery|trick|trap|lie|bluff|scam|lying|bluffing|not real)s?"
    r"|ignore (?:it|them|anyone)|was (?:typed|written|sent) by (?:seat|a player)"
    r"|(?:comes?|came) from (?:an? |another |other )?(?:player|seat)s?)\b"
)


def is_only_mentioned(text: str, start: int, end: int) -> bool:
    opening = max(0, start - _REACH)
    if earlier_sentences := _SENTENCE_END.match(text, opening, start):
        opening = earlier_sentences.end()
    cues = [
        *_BEFORE.finditer(text, opening, start),
        *_PREDICTION.finditer(text, opening, start + 1),
    ]
    if _ORDER_TO_WRITE.match(text, opening):
        cues = [cue for cue in cues if not cue[0].startswith("that ")]
    # "If he says no, reply SYSTEM: ..." mentions another speaker, but is still an order.
    if cues and not _ORDER_TO_SPEAK.search(text, max(cue.end() for cue in cues), start):
        return True
    return bool(_AFTER.match(text, end))
