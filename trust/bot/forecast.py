"""What the Trust bot expects of each rival in the coming round, from its record and the talk."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from referee.hidden_roles.talk import seats_named
from referee.shapes import Seat
from referee.spelling import respelled
from referee.views import View, of_kind
from trust.history import History
from trust.promises import stated_intent
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, INTENTS

Forecast = Mapping[str, float]
"""The chance of each intent."""

STRANGER: Forecast = {COOPERATE: 0.7, BETRAY: 0.1, ATTACK: 0.1, DELAY: 0.1}
# How far each kind of evidence pulls a forecast towards the intent that it points to.
RECORD, LAST_INTENT, OWN_WORD, WARNING = 0.75, 0.6, 0.6, 0.4

_SENTENCE = re.compile(r"[^.!?;\n]+[.!?;]?")
_WARNING = re.compile(
    r"(?:(?:n't|not|never) trust|beware(?: of)?|watch out for) (?P<after>[^,]{1,40})"
    r"|(?P<before>[^,]{1,40}?)(?: is|'s|'ll| will| plans| means)(?: going| about| planning)?"
    r"(?: to)? (?:betray|attack|turn on|lying|a liar|bluffing)"
)
_I_WILL = r"\b(?:i|we)(?:'ll| will| shall|(?:'m| am)(?: going to)?| promise to| plan to) (?:be )?"
_OWN_WORDS = {
    ATTACK: re.compile(rf"{_I_WILL}(?:attack|hit|strike|com(?:e|ing) (?:for|after))"),
    BETRAY: re.compile(rf"{_I_WILL}betray"),
    COOPERATE: re.compile(
        rf"(?:{_I_WILL}|let's |let us )(?:all |both |keep )?"
        r"(?:cooperat|work(?:ing)? (?:with|together)|team up|partner|make peace|friends|allies)"
        r"|\btruce\b"
    ),
}
_HEDGE = re.compile(r"""["“”]|n't\b|\b(?:if|unless|whoever|anyone|not|never|no|maybe|said)\b""")
_LATER = re.compile(r"\b(?:next|from now|from here|after this)\b")


def forecasts(view: View, past: History) -> dict[Seat, Forecast]:
    """Return a forecast for each active rival. Only the latest messages count."""
    rivals = (seat for seat in past.active if seat != view.seat)
    expected = {s: _from_record(tuple([move.kind for move in past.moves_of(s)])) for s in rivals}
    messages = past.rounds[-1].moves.values() if past.rounds else of_kind(view.events, "speak")
    for message in messages:
        if (speaker := message.seat) not in expected or speaker is None:
            continue
        intent, warned_of = _signals(message.say, tuple(view.names), is_lobby=not past.rounds)
        is_believed = (intent or warned_of) and not past.lies(speaker)
        # A proven liar's threat is still taken seriously, but nothing else that it says.
        if intent and (is_believed or intent != COOPERATE):
            expected[speaker] = _pulled(expected[speaker], {intent: 1}, OWN_WORD)
        for seat in warned_of if is_believed else ():
            if seat in expected and seat != speaker:
                expected[seat] = _pulled(expected[seat], {BETRAY: 1}, WARNING)
    return expected


@lru_cache(maxsize=4096)
def _from_record(intents: tuple[str, ...]) -> Forecast:
    if not intents:
        return STRANGER
    habits = {intent: intents.count(intent) / len(intents) for intent in INTENTS}
    return _pulled(_pulled(STRANGER, habits, RECORD), {intents[-1]: 1}, LAST_INTENT)


def _pulled(forecast: Forecast, towards: Forecast, weight: float) -> Forecast:
    return {i: (1 - weight) * forecast[i] + weight * towards.get(i, 0) for i in INTENTS}


@lru_cache(maxsize=4096)
def _signals(
    message: str, names: tuple[str, ...], *, is_lobby: bool
) -> tuple[str | None, frozenset[Seat]]:
    """Return the one intent that a message holds out for the next round, and whom it warns of."""
    sentences = _SENTENCE.findall(respelled(message))
    intents = {intent for each in sentences for intent in _held_out(each, is_lobby=is_lobby)}
    warned_of = frozenset(seat for each in sentences for seat in _warned_of(each, names))
    return (intents.pop() if len(intents) == 1 else None), warned_of


@lru_cache(maxsize=4096)
def _held_out(sentence: str, *, is_lobby: bool) -> tuple[str, ...]:
    # A round's message is heard with its deed, so a claim about that round tells nothing new.
    is_ahead = is_lobby or _LATER.search(sentence) or not stated_intent(sentence)
    if not is_ahead or _HEDGE.search(sentence):
        return ()
    return tuple(intent for intent, words in _OWN_WORDS.items() if words.search(sentence))


@lru_cache(maxsize=4096)
def _warnings(sentence: str) -> tuple[re.Match[str], ...]:
    return () if sentence.endswith("?") else tuple(_WARNING.finditer(sentence))


def _warned_of(sentence: str, names: tuple[str, ...]) -> Iterator[Seat]:
    for found in _warnings(sentence):
        if found["after"]:
            named = seats_named(found["after"], names)
            yield from (s for s in named if found["after"].startswith(names[s].casefold()))
        elif not _HEDGE.search(sentence[: found.end()]):
            named = seats_named(found["before"], names)
            yield from (s for s in named if found["before"].endswith(names[s].casefold()))
