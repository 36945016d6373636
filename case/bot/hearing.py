"""What a Case bot hears in a message: which issues matter to the speaker, and which do not.

Only plain wordings count. To miss a claim does less harm than to hear it backwards.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from referee.sentences import sentences_in
from referee.spelling import respelled

MATTERS, IS_CHEAP = 1, -1

_NOT = r"(?:\bnot|n't|\bcannot|\bnever|\bno|\bhardly)\b"
_GIVE = r"\b(?:flexib\w+|negotiable|move|budge|bend|give|compromise|concede|live without|room)\b"
_CARE = (
    r"\b(?:matters?|important|priority|priorities|cares?|need|essential|crucial|critical|vital"
    r"|key|must have|mind|fussed|bothered|big deal|deal ?breaker)\b"
)
# The first that fits a clause decides it.
_CLAIMS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (rf"\byour?\b(?! know).*{_CARE}|{_CARE}.*\b(?:to|for) you\b|{_NOT}.*{_NOT}", 0),
        (rf"{_NOT}.*{_GIVE}|\bnon.?negotiable\b|\b(?:less|little) {_GIVE}", MATTERS),
        (rf"{_NOT}.*{_CARE}|^(?=.*{_CARE}).*\b(?:less|least|little|low|lowest)\b", IS_CHEAP),
        (rf"\byou\b.*{_GIVE}|\b(?:give|offer) (?:me|us)\b", MATTERS),
        (rf"{_GIVE}|\b(?:unimportant|minor|cheap for)\b", IS_CHEAP),
        (_CARE, MATTERS),
    )
]
_BREAK = re.compile(
    r"[,;:—]|\b(?:but|while|whereas|though|although|if|so|because|in (?:return|exchange)"
    r"|and(?= (?:i|we)\b))\b|\bthan\b[^,;]*"
)
_SMALL_WORDS = frozenset(
    ("an", "the", "of", "at", "in", "on", "to", "by", "for", "from", "with", "per", "and", "or")
)
_MENTION = re.compile(r"<(\d)>")
_ASKS = re.compile(rf"\b(?:which|what)\b[^.!?]*{_CARE}[^.!?]*\?|\btell me\b[^.!?]*{_CARE}")
_ASKS_LEAST = re.compile(
    rf"\b(?:which|what|where)\b[^.!?]*(?:\b(?:least|less|flexible)\b|{_NOT}[^.!?]*{_CARE})[^.!?]*\?"
)
# "How about four days?" is an offer, which the move answers.
_ASKS_MORE = re.compile(
    r"(?:^|[.!?,] )(?:and |so |but )?(?:why(?! not| don)"
    r"|(?:what|how)(?! about| if| do you (?:say|think)| does (?:that|this)))\b[^.!?]*\?"
)


def asks_for_priorities(message: str) -> bool:
    return bool(_ASKS.search(_plain(message))) or asks_what_is_cheap(message)


def asks_what_is_cheap(message: str) -> bool:
    return bool(_ASKS_LEAST.search(_plain(message)))


def asks_a_question(message: str) -> bool:
    return bool(_ASKS_MORE.search(_plain(message)))


def claims_in(message: str, issues: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """Return the number of each issue that is spoken of, with `MATTERS` or `IS_CHEAP`."""
    return _heard(message, tuple(issues))


# A bot hears every message again on each move, and a search for a line plays thousands of them.
@lru_cache(maxsize=4096)
def _heard(message: str, issues: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    claims: list[tuple[int, int]] = []
    for sentence in sentences_in(_marked(_plain(message), issues)):
        for clause in () if sentence.endswith("?") else _BREAK.split(sentence):
            if sign := next((sign for claim, sign in _CLAIMS if claim.search(clause)), 0):
                claims += ((int(issue), sign) for issue in _MENTION.findall(clause))
    return tuple(claims)


def is_called(issue: str, name: str) -> bool:
    """Return whether a coach's name for an issue, such as "start date", could be this one's."""
    return not _stems(issue).isdisjoint(_stems(name))


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return respelled(text).casefold().replace("’", "'").replace("<", " ")


def _marked(message: str, issues: Sequence[str]) -> str:
    """Put each issue's number in place of its name, or of a word that only its name has."""
    numbers = {_plain(name).strip(): number for number, name in enumerate(issues) if _stems(name)}
    uses = Counter(stem for name in issues for stem in _stems(name))
    by_stem = {
        s: number for number, name in enumerate(issues) for s in _stems(name) if uses[s] == 1
    }
    names = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))

    def mark(found: re.Match[str]) -> str:
        number = numbers.get(found[0], by_stem.get(_stem(found[0])))
        return found[0] if number is None else f"<{number}>"

    return re.sub(rf"(?<!\w)(?:{names})(?!\w)|\w+", mark, message)


def _stems(name: str) -> set[str]:
    words = re.findall(r"\w\w+", name.casefold())
    return {_stem(word) for word in words if word not in _SMALL_WORDS}


def _stem(word: str) -> str:
    return word.removesuffix("s")[:6]
