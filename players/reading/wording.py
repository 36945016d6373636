"""A tactic as a coach would write it, put together from the picker's phrases."""

import re
from collections.abc import Iterator
from functools import cache

from players.reading.clauses import NOT
from players.reading.grammar import Grammar
from players.reading.markup import Span, spans_of, unmarked
from referee.bots.conditions import TIME, Condition
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import SAY, Vocabulary
from referee.phrases import counted

_FIRST_PERSON = {
    "it is": "I am",
    "it has": "I have",
    "it does": "I do",
    "it was": "I was",
    "it moves": "I move",
    "it leads": "I lead",
    "it trails": "I trail",
    "it lost": "I lost",
    "itself": "myself",
    "broken its": "broken their",
    "its own": "my",
    "its": "my",
    "it": "me",
}
_OPENING = re.compile(r"(?i)(?:if|when|while|as|on|in|from) ")
_THIRD_PERSON = re.compile(rf"\b(?:{'|'.join(_FIRST_PERSON)})\b")


def wordings_of(vocabulary: Vocabulary, tactic: Tactic) -> Iterator[str]:
    """Yield sentences for a restated tactic. The reader may misread any, so read them back."""
    action = _action(vocabulary, tactic)
    # The role comes first, and then the time.
    when = sorted(tactic.when, key=lambda each: (not vocabulary.is_role(each), each.fact != TIME))
    described = [_in_first_person(*vocabulary.phrases_of([each])) for each in when]
    picked = [_picked(vocabulary, each) or own for each, own in zip(when, described, strict=True)]
    unless = [_unless(vocabulary, each) or own for each, own in zip(when, picked, strict=True)]
    for conditions in (picked, described, unless):
        for text in (", ".join([*conditions, action]), " ".join([action, *conditions])):
            yield text[0].upper() + text[1:] + ("" if text.endswith('"') else ".")


def _action(vocabulary: Vocabulary, tactic: Tactic) -> str:
    orders, targets = _phrases(vocabulary)
    order = orders.get((tactic.key, bool(tactic.target)), tactic.key)
    if tactic.key == SAY:
        return f'{order} "{tactic.text}"'
    if not tactic.target:
        return _with_number(order, tactic.number)
    described = _in_first_person(vocabulary.targets[tactic.target].meaning)
    return f"{order} {tactic.text or targets.get(tactic.target, described)}"


def _picked(vocabulary: Vocabulary, condition: Condition) -> str:
    """Return the picker's words for a condition, with its own number, if it has any that fit."""
    numbers = condition.low, condition.high, condition.low - 1, condition.high + 1
    spans = (each for marked in _picker(vocabulary) for each in spans_of(marked))
    phrases = (
        Span(s.label, _with_number(s.words, n))
        for s in spans
        if _OPENING.match(s.words)
        for n in numbers
    )
    fitting = (each for each in phrases if Grammar(vocabulary).heading([each]) == (condition,))
    return next((_lowered(each.words) for each in fitting), "")


def _unless(vocabulary: Vocabulary, condition: Condition) -> str:
    """Word a flag that is lacking as "unless ...", since the reader may miss a "not"."""
    if condition.fact not in vocabulary.flags or condition.high:
        return ""
    flag = Condition(condition.fact)
    phrase = _picked(vocabulary, flag) or _in_first_person(*vocabulary.phrases_of([flag]))
    return re.sub("^(?:if|when) ", "unless ", phrase)


def _with_number(words: str, number: int) -> str:
    words = words if number == 2 else words.replace("twice", "2 times")
    words = re.sub(r"\b[1-9]\d*", str(number), words)
    return re.sub(r"(\d+) points?", lambda found: counted(int(found[1]), "point"), words)


def _in_first_person(phrase: str) -> str:
    return _THIRD_PERSON.sub(lambda found: _FIRST_PERSON[found[0]], phrase)


def _lowered(words: str) -> str:
    return words[0].lower() + words[1:]


def _picker(vocabulary: Vocabulary) -> list[str]:
    return [marked for group in vocabulary.picker.values() for marked in group]


@cache
def _phrases(vocabulary: Vocabulary) -> tuple[dict[tuple[str, bool], str], dict[str, str]]:
    """Return the picker's words for each order, aimed or not, and for each target."""
    orders: dict[tuple[str, bool], str] = {}
    targets: dict[str, str] = {}
    verbs = {NOT, *vocabulary.order_labels}
    for marked in _picker(vocabulary):
        spans = spans_of(marked)
        tactic, *_ = Grammar(vocabulary).tactics(spans, unmarked(marked))
        # "Never accept a deal worth less than 6" has its number in a condition.
        is_whole = tactic.number and not tactic.when
        words = _lowered(" ".join(each.words for each in spans if is_whole or each.label in verbs))
        if tactic.target and spans[-1].label == tactic.target:
            orders.setdefault((tactic.key, True), words)
            targets.setdefault(tactic.target, spans[-1].words)
        elif not tactic.target and spans[-1].label not in vocabulary.targets:
            orders.setdefault((tactic.key, False), words)
    return orders, targets
