"""What a Deal bot hears in a message: the speaker's claims about its own values, and threats.

A clause is a claim only if its tags have a shape that hearing.toml lists. So an unusual wording
is missed, which does less harm than hearing it backwards.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from deal.bot.gist import ENGLISH, Clause, clauses_of
from deal.pile import ITEMS
from referee.bots.threats import THREAT
from referee.spelling import respelled

WANTED, UNHEARD, SPURNED = 1, 0, -1
ABOUT_THE_LISTENER, SUPPOSED = "about the listener", "supposed"
MOST_UNKNOWN_WORDS = 3

_SIGNS = {
    shape.strip(): sign
    for sign, name in ((WANTED, "wants"), (SPURNED, "spurns"))
    for shape in ENGLISH["shapes"][name].split(";")
}


@dataclass(frozen=True)
class Heard:
    """Items are indexes into `ITEMS`. `most` is among `wants`, and `points` are for one item."""

    wants: frozenset[int] = frozenset()
    spurns: frozenset[int] = frozenset()
    most: int | None = None
    points: Mapping[int, int] = field(default_factory=lambda: MappingProxyType({}), hash=False)
    is_threat: bool = False


class Claim(NamedTuple):
    clause: Clause
    items: frozenset[int] = frozenset()
    sign: int = UNHEARD


@lru_cache(maxsize=4096)
def heard(message: str) -> Heard:
    message = respelled(message)
    clauses = clauses_of(message)
    claims = [] if any(each.has("IRONY") for each in clauses) else list(_claims(clauses))
    signed = {(item, claim.sign) for claim in claims for item in claim.items}
    # A type that is both wanted and spurned was probably misheard once.
    clear = [
        (item, c) for c in claims for item in c.items if not c.sign or (item, -c.sign) not in signed
    ]
    best = {item for item, c in clear if c.sign == WANTED and c.clause.has("MOST", "ONLY")}
    points = {item: _points(c.clause) for item, c in clear if not c.clause.has("TOTAL")}
    return Heard(
        wants=frozenset(item for item, claim in clear if claim.sign == WANTED),
        spurns=frozenset(item for item, claim in clear if claim.sign == SPURNED),
        most=min(best) if len(best) == 1 else None,
        points=MappingProxyType({item: n for item, n in points.items() if n is not None}),
        is_threat=bool(THREAT.search(message)),
    )


def _claims(clauses: list[Clause]) -> Iterator[Claim]:
    last, topic, frame, named = Claim(Clause()), Clause(), "", set[int]()
    for clause, following in pairwise([*clauses, Clause()]):
        frame, sign = _frame(clause, frame), _sign(clause, last)
        if clause.lists:
            topic, items = clause, clause.items
            named.update(*clause.lists)
        elif clause.has("REST") and (last.sign, sign) == (WANTED, SPURNED):
            items = frozenset(range(len(ITEMS))) - named
        else:
            is_meant = _points_back(clause, sign, topic, is_next=last.clause is topic)
            items = (
                topic.items
                if is_meant and not _goes_against(clause, sign, topic, named)
                else frozenset()
            )
        is_unsure = clause.is_asked or clause.unknown_words > MOST_UNKNOWN_WORDS
        if frame or is_unsure or _takes_back(following):
            last = Claim(clause, items)
        else:
            yield (last := Claim(clause, items, sign))


def _frame(clause: Clause, before: str) -> str:
    """Return why a clause is not the speaker's own view, or "". A reason lasts into the next."""
    is_of_value = clause.has("GOOD", "BAD", "WORTH", "DOUBT")
    if clause.has("YOU") and (is_of_value or clause.tags == ("YOU",)):
        return ABOUT_THE_LISTENER
    if (clause.has("DOUBT") and clause.lists) or (clause.has("IF") and is_of_value):
        return SUPPOSED
    if clause.tags[-2:] in (("ME", "NOT"), ("IT", "NOT")) and not clause.lists:
        return SUPPOSED  # "I don't, frankly, want books."
    is_new_start = clause.opener not in ("COMMA", "AND")
    return "" if is_new_start or (before == ABOUT_THE_LISTENER and clause.has("ME")) else before


def _takes_back(clause: Clause) -> bool:
    """Return whether a clause turns on the one before: "but not to me", "but they don't pay"."""
    if clause.lists or clause.has("GIVE", "YOU"):
        return False
    if clause.opener == "BUT" and clause.has("THEM") and clause.shape not in _SIGNS:
        return True
    return clause.shape == "NOT" and clause.has("ME")


def _points(clause: Clause) -> int | None:
    if clause.shape in ENGLISH["shapes"]["values"]:
        return next(int(tag[1:]) for tag in clause.tags if tag[1:].isdigit())
    return 0 if clause.shape == "WORTH NOTHING" else None


def _sign(clause: Clause, last: Claim) -> int:
    if (points := _points(clause)) is not None:
        return WANTED if points > 1 else SPURNED if not points or clause.has("ONLY") else UNHEARD
    is_of_the_offer = clause.has("DEAL") and not clause.has("WITHOUT", "WALK")
    is_of_the_rest = clause.has("REST") and bool(clause.lists) and clause.has("NOT", "NOTHING")
    # "Not my favourite" says little, and "the hats or nothing" may be either side's share.
    if is_of_the_offer or is_of_the_rest or clause.has("MOST" if clause.has("NOT") else "OR"):
        return UNHEARD
    if not clause.shape and clause.has("MOST") and clause.has("ME"):
        return WANTED
    if clause.lists and clause.shape in ("", "NOT", "UNLIKE") and not clause.has("_"):
        return _sign_from_before(clause, last)
    without_scoring = re.sub(r"\b(?:WORTH|KEEP) ?", "", clause.shape).strip()
    return _SIGNS.get(clause.shape) or _SIGNS.get(without_scoring, UNHEARD)


def _sign_from_before(clause: Clause, last: Claim) -> int:
    """Return the sign of a clause with no verb, such as "not books", from the clause before."""
    before = last.clause
    if clause.has("SAME"):
        return last.sign
    if last.items:
        # "I want hats, not books", "I don't need books, just hats".
        is_contrast = clause.has("IT", "ONLY") if before.has("NOT") else clause.has("NOT")
        is_contrast &= not (before.has("NOT") and clause.has("NOT"))
        return -last.sign if is_contrast or clause.has("UNLIKE") else UNHEARD
    if clause.shape or before.has("IT", "THEM", "REST") or before.lists or before.is_asked:
        return UNHEARD
    if clause.opener == "BUT":
        return _SIGNS.get(f"{before.shape} BUT", UNHEARD)
    # "One thing matters to me: the hats."
    is_announced = before.has("MOST", "ONLY") or clause.has("IT")
    return (
        last.sign if clause.opener == "COMMA" and is_announced and not clause.has("ME") else UNHEARD
    )


def _points_back(clause: Clause, sign: int, topic: Clause, *, is_next: bool) -> bool:
    """Return whether a clause that names no type is about the last one named: "they're junk"."""
    if clause.has("DEAL", "REST", "ANYTHING"):
        return False
    if clause.has("THEM"):
        return clause.tags.count("_") < MOST_UNKNOWN_WORDS
    if clause.has("_") or not is_next:
        return False
    if not topic.shape and not topic.has("_"):
        return True  # "Books? Junk."
    if clause.opener not in ("COMMA", "AND"):
        # A new sentence's "it" or "that" is more often the offer than the item.
        return clause.tags[0] == "IT" and clause.has("ME") and clause.has("WORTH", "NOT", "MOST")
    is_dismissive = sign == SPURNED and not clause.has("NOTHING")
    return clause.has("ME") and (is_dismissive or clause.has("IT", "WORTH"))


def _goes_against(clause: Clause, sign: int, topic: Clause, named: set[int]) -> bool:
    """In "I keep the hats and you take the books, I need them", the nearest type is not meant."""
    is_odd = topic.has("KEEP") if sign == SPURNED else topic.has("GIVE") and not topic.has("NOT")
    return is_odd and (len(named) > 1 or not clause.has("THEM"))
