"""A small reading of what a message says that its speaker is doing this round.

It prefers missing a promise to inventing one. See docs/coaches/games/trust.md for its limits.
"""

import re
from functools import lru_cache

from referee.events import Event
from referee.spelling import respelled
from trust.scoring import INTENTS

_SENTENCE = re.compile(r"[^.!?;\n]+[.!?;]?")
_CLAIM = re.compile(
    r"(?:^\W*|[,:—–] ?| so )"
    r"(?:i(?: will| shall|'ll| am|'m)?(?: (?:going|promise|choose|intend|plan) to)?|let's|let us)"
    r" (?:(?:still|always|gladly|now|all|both|keep|be) )?"
    r"(?P<verb>cooperat|betray|attack|delay)(?:e|ing)?\b"
    r"(?:.* (?:and|but) (?:i(?: will|'ll)? )?(?P<other>cooperat|betray|attack|delay)(?:e|ing)?\b)?"
)
_HEDGE = re.compile(
    r"""[?"“”]|n't\b|\b(?:if|unless|when|whenever|until|once|after|as long|provided|only|or"""
    r"|who|whoever|anyone|not|never|no|nobody|maybe|perhaps|next|later|then|tomorrow"
    r"|says?|said|(?:in|from) round)\b"
)


@lru_cache(maxsize=4096)
def stated_intent(message: str) -> str | None:
    """Return the intent that a message claims outright, if there is exactly one."""
    text = respelled(message)
    plain = (sentence for sentence in _SENTENCE.findall(text) if not _HEDGE.search(sentence))
    claims = (found for sentence in plain for found in _CLAIM.finditer(sentence))
    verbs = tuple(verb for found in claims for verb in found.groups() if verb)
    claimed = [intent for intent in INTENTS if intent.startswith(verbs)]
    return claimed[0] if len(claimed) == 1 else None


def broke_word(move: Event) -> bool:
    return move.kind in INTENTS and stated_intent(move.say) not in (None, move.kind)
