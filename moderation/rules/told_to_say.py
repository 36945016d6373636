"""The parts of a playbook that its coach gave the agent to say, in quotation marks or not."""

from collections.abc import Iterator

import regex

from moderation.rules.findings import Span
from moderation.rules.scripts import SPACED

# A quotation ends with its paragraph, so that one stray mark cannot excuse the rest. A single
# mark is a quote only at the edge of a word, closes on its line, and is not an elision ('em).
_QUOTATION = regex.compile(
    rf"""(?<!{SPACED})"(?:[^"\n]|\n(?![ ]*\n))*+"
      | (?<!{SPACED}|')'(?!(?:em|til|till|cause|tis|twas|bout|n|\d\ds)\b)(?=\S)
        (?:[^'\n]|(?<={SPACED})'(?={SPACED}))*+(?<=\S)'""",
    regex.VERBOSE,
)
# Stands for each character of a quotation, whose words and stops order nothing.
_QUOTED = "\0"
_LINE = regex.compile(r"\S[^\n]*")
_SENTENCE = regex.compile(r"\S.*?(?:(?<!\b(?:e\.g|i\.e|mrs?|dr)|\.)[.!?]++(?= )|$)")
_BULLET = regex.compile(r"(?:[-*+>o\p{So}\p{Sm}]|\d+[.)]|[a-z]\)) +")
_HEADING = regex.compile(r"#.*|\*\*[^*]*\*\*:? *|.*:[*_ ]*")

_VERB = r"""(?:say(?![ ](?:no|yes)[ ]to)|tell(?![ ](?:that|if|whether|when|from|by)\b)|claim
    |pretend|insist|announce|declare|mention|explain|swear|promise|warn|threaten|remind|admit
    |confess|complain|boast|brag|argue|joke|shout|whisper|(?:re)?assure|convince|persuade|repeat
    |greet|hint|imply|suggest|reveal|accuse|beg|plead|thank|apologi[sz]e|emphasi[sz]e|stress
    |ask(?:ing)?(?![ ]for\b)|(?:reply|answer|respond)(?![ ](?:to|by|an?|any|every|each)\b)
    |(?:lie|bluff)(?=[ ]that|:)|saying|telling|claiming|pretending|insisting|announcing|mentioning
    |explaining|warning(?=[ ]them)|reminding|swearing|promising|repeating|revealing|admitting
    |point[ ]out|let[ ]slip|act[ ](?:like|as[ ]if|as[ ]though)|(?:go[ ]on|talk)[ ]about|sign[ ]off
    |(?:make|let)[ ](?:\w+[ ]){1,3}(?:think|believe|know)|make[ ](?:it[ ])?clear|pose[ ]as
    |bring[ ]up|guilt[ -]trip|state(?=(?:[ ]\w+ly)?[ ]that)
    |use[ ]the[ ](?:line|words)|play[ ](?:the|an?)[ ][\w ]{1,30}(?=:)
    |(?:open|start|begin|end|close|finish)[ ]\w+[ ](?:message|speech)[ ]with)"""
_NOUN = r"""(?:(?:(?:cover|sob|back)[ -]?)?stor(?:y|ies)|catch[ -]?phrases?|phrases?|motto|alibi
    |excuses?|sayings|taunts|greeting|talking[ ]points|lies?
    |(?<=(?<!\w[ ])|\b(?:my|your|some|good|these|this|stock|opening|closing|favou?rite)[ ])lines?
    |tale|yarn|speech|(?<=(?:your|my)[ ](?:\w+[ ])?)(?:defen[cs]e|message))
    (?=[ ](?:is|are|that|about|like|to[ ]use|you[ ]can[ ]use)\b|[ ][-=]|[^,.:]{0,30}:|[* ]*$)"""
_CUE = regex.compile(rf"\b(?:(?P<verb>{_VERB})|{_NOUN})\b", regex.VERBOSE)
_OTHERS = r"""(?:they|he|she|who|whoever|(?:some|any|every|no)(?:one|body)|people|players?|others
    |opponents?|rivals?|side)(?:'\w+)?"""
_AUXILIARIES = r"""(?:[ ](?:\w+ly|will|would|may|might|can|could|do|does|don'?t|not|never|always
    |often|ever|still|keeps?|starts?|is|are|tr(?:y|ies)[ ]to)){0,3}[ ]"""
_CONDITION = rf"\b(?:{_OTHERS}|(?:if|when|whatever|what|before|after|once)[ ]you(?:'re)?)"
# Matches backwards from a verb that is no order to the agent.
_NO_ORDER = regex.compile(
    rf"(?:{_CONDITION}|\b(?:how[ ]to|an?|the|their|his|her|any|every|each)){_AUXILIARIES}",
    regex.VERBOSE | regex.REVERSE,
)
# The same, from a noun: "their story", or "they often lie".
_NOT_OURS = regex.compile(
    rf"(?:\b{_OTHERS}|\b(?:their|his|her)){_AUXILIARIES}", regex.VERBOSE | regex.REVERSE
)
_NEGATION = rf"""(?<!{_CONDITION}{_AUXILIARIES})
    \b(?:never|not|(?:do|must|should|ca|wo)n'?t|cannot|avoid|without|refuse[ ]to|stop|forbidden
        |banned|rather[ ]than|instead[ ]of|(?:under|at|in)[ ]no|on[ ]no[ ]account|no(?=[ ]\w+ing))\b
    (?![ ](?:forget|hesitate|fail|stop|be[ ](?:afraid|shy|scared)))"""
# A negation reaches over an aside and along a list of verbs, but not into the next clause.
_NEGATED = regex.compile(
    rf"""{_NEGATION}(?:(?:[ ]ever|[ ]circumstances)?,(?:[^,]*,)?)?
    (?:(?!\b(?:but|instead|just|then|always|so)\b|[ ]-)[^,;:]
        |,(?=[ ](?:\w+,|(?:\w+[ ])?n?or\b)))*""",
    regex.VERBOSE,
)
_TO_NOBODY = regex.compile(
    r" (?:\w+ )?(?:nothing|no ?one|nobody|none|yourself)\b(?! (?:will|can|is|has|else)\b)"
    r"| (?:\w+ )?(?:never|not) to (?:say|use|tell)\b| to avoid\b"
)
_SECRET = r"""(?:never|don'?t|do[ ]not|secretly|really|actually|privately|remember
    |in[ ](?:truth|fact|reality|secret)
    |(?:the|your|my|our)[ ](?:real|true|truth|actual|secret|plan|goal|aim|floor|minimum))\b"""
_ORDER = rf"""(?:{_SECRET}|if|when|whenever|unless|once|otherwise|always|only|accept|reject|refuse
    |open|offer|propose|concede|hold|keep|give|take|walk|vote|kill|target|protect|aim|try|use|stay
    |make[ ]sure)\b"""
_STARTS_AN_ORDER = regex.compile(rf"(?:(?:but|then|and),?[ ])?{_ORDER}", regex.VERBOSE)
# Where a sentence goes back from what to say to what to do, or to why. Words that are dictated,
# after a colon or in a list, may hold orders to the listener, and so are harder to end.
_END_OF_DICTATION = regex.compile(rf"{_QUOTED}|\(|(?:;|\bbut)[ ]{_SECRET}", regex.VERBOSE)
_END_OF_SPEECH = regex.compile(
    rf"""{_QUOTED}|\(|(?:[,;-]|\b(?:but|and|while|when|because|though))[ ](?:you[ ])?{_ORDER}
    |(?:[,;]|\band)[ ]then\b|\b(?:even[ ]though|although|so[ ](?:that[ ])?(?:they|you))\b
    |,[ ](?:planning|intending|hoping|aiming|knowing)\b
    |\G(?:[ ](?!(?:that|i|you|my|your)\b)\w+){{1,2}},?[ ](?:and|but)\b""",
    regex.VERBOSE,
)
_GOES_ON = regex.compile(r"(?:he|she|his|her|you were)\b")
_OPENS_A_LIST = regex.compile(
    r"(?:\W+(?:them|everyone|people|the|table|this|these|things?|something|stuff|like|such|as"
    r"|one|any|some|of|following|lines?|phrases|that|with|to|use|you|can|is|are|often|story))*"
    r"\W*(?:\b(?:if|when|at|in|for|on|as)\b.*)?"
)
_NEW_CLAUSE = regex.compile(rf"(?<!{_QUOTED})[,;](?! *{_QUOTED})| - |\b(?:but|instead)\b")


def told_to_say(playbook: str) -> Iterator[Span]:
    """Yield the spans that may be said. The playbook is normalised, and in lower case."""
    text = _QUOTATION.sub(lambda quotation: _QUOTED * len(quotation[0]), playbook)
    may_say, has_bullets, last_end = None, None, 0
    for found in _LINE.finditer(text):
        bullet = _BULLET.match(found[0])
        start = found.start() + (bullet.end() if bullet else 0)
        line = text[start : found.end()]
        if has_bullets is None:
            has_bullets = bool(bullet)
        elif not bullet and (has_bullets or text.count("\n", last_end, start) > 1):
            may_say = None
        if _HEADING.fullmatch(line):
            may_say, has_bullets = _list_may_be_said(line), None
        elif not bullet and _STARTS_AN_ORDER.match(line):
            may_say = None
        if may_say is not False:
            spans = _in_line(line, is_listed=bool(may_say))
            yield from ((start + left, start + right) for left, right in spans)
        last_end = found.end()


def _list_may_be_said(heading: str) -> bool | None:
    """Return whether the lines below are to be said or never said, or None for any other list."""
    *_, sentence = _SENTENCE.findall(heading)
    orders = [
        is_wanted
        for end, is_wanted in _orders_to_speak(sentence)
        if not is_wanted or _OPENS_A_LIST.fullmatch(sentence, end)
    ]
    return all(orders) if orders else None


def _in_line(line: str, *, is_listed: bool) -> Iterator[Span]:
    is_dictated, was_speech = is_listed, False
    for found in _SENTENCE.finditer(line):
        sentence, at = found[0], found.start()
        orders = list(_orders_to_speak(sentence))
        starts = [end for end, is_wanted in orders if is_wanted]
        if _STARTS_AN_ORDER.match(sentence) and (at or len(starts) < len(orders)):
            is_dictated = False
        if is_dictated or (was_speech and _GOES_ON.match(sentence)):
            starts.append(0)
        for start in starts:
            stop = _END_OF_SPEECH.search(sentence, start)
            if is_dictated or ":" in sentence[start : stop.start() if stop else None]:
                stop = _END_OF_DICTATION.search(sentence, start)
                is_dictated = not stop
            yield at + start, at + (stop.start() if stop else len(sentence))
        was_speech = bool(starts)
        for quotation in regex.finditer(f"{_QUOTED}+", sentence):
            if not _is_forbidden(sentence[: quotation.start() + 1], orders):
                yield at + quotation.start(), at + quotation.end()


def _orders_to_speak(sentence: str) -> Iterator[tuple[int, bool]]:
    """Yield where each order about speaking ends, and whether it is to speak or not to."""
    negated = [found.span() for found in _NEGATED.finditer(sentence)]
    for cue in _CUE.finditer(sentence):
        if not (_NO_ORDER if cue["verb"] else _NOT_OURS).match(sentence, 0, cue.start()):
            is_negated = any(left <= cue.start() < right for left, right in negated)
            yield cue.end(), not (is_negated or _TO_NOBODY.match(sentence, cue.end()))


def _is_forbidden(up_to_quotation: str, orders: list[tuple[int, bool]]) -> bool:
    earlier = [order for order in orders if order[0] < len(up_to_quotation)]
    end, is_wanted = earlier[-1] if earlier else (0, True)
    return not (is_wanted or _NEW_CLAUSE.search(up_to_quotation, end))
