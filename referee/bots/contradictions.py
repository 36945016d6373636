"""Tactics that cannot both be followed, and which of them gives way."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from referee.bots.active_tactics import overrules, restated
from referee.bots.conditions import Condition, combined
from referee.bots.tactics import Extent, Tactic, by_identity
from referee.bots.vocabulary import Vocabulary

ABSOLUTE = re.compile(r"\b(?:always|never|no matter)\b", re.IGNORECASE)


class Overruling(NamedTuple):
    winner: Tactic
    loser: Tactic
    extent: Extent
    when: tuple[Condition, ...]
    """What must hold, besides the loser's own conditions, for the two to meet."""

    @property
    def is_always(self) -> bool:
        return self.extent is Extent.WHOLLY and not self.when


def overrulings(vocabulary: Vocabulary, tactics: Sequence[Tactic]) -> list[Overruling]:
    """Return each case in which one of these tactics, in the playbooks' order, beats another."""
    held = by_identity(tactics)
    replaced = [each for each in tactics if held[each.identity].number != each.number]
    place = {identity: index for index, identity in enumerate(held)}
    as_played = {each: restated(vocabulary, each) for each in tactics if each not in replaced}
    rank = {each: (len(as_played[each].when), place[each.identity]) for each in as_played}

    found = [Overruling(held[each.identity], each, Extent.WHOLLY, ()) for each in replaced]
    for (one, played), (other, beaten) in permutations(as_played.items(), 2):
        extent = overrules(vocabulary, played, beaten, is_stronger=rank[one] > rank[other])
        if extent and (both := _together(vocabulary, played, beaten)) is not None:
            when = tuple(each for each in both if each not in beaten.when)
            found.append(Overruling(one, other, extent, when))
    # A tactic that is never followed is in nobody's way.
    silenced = {each.loser for each in found if each.is_always}
    return [each for each in found if each.winner not in silenced or each.loser in replaced]


def _together(vocabulary: Vocabulary, one: Tactic, other: Tactic) -> tuple[Condition, ...] | None:
    """Return the conditions under which both apply, or None if they never do."""
    both = combined([*one.when, *other.when])
    roles = [each for each in both or () if vocabulary.is_role(each) and each.low]
    return both if len(roles) < 2 else None


def contradictions(vocabulary: Vocabulary, tactics: Sequence[Tactic]) -> Iterator[tuple[str, str]]:
    """Yield the two sentences, in their order, of each pair that has no room for both."""
    for each in overrulings(vocabulary, tactics):
        one, other = sorted((each.winner, each.loser), key=tactics.index)
        is_whole = each.extent is Extent.WHOLLY and one.sentence != other.sentence
        if is_whole and _overlap(restated(vocabulary, one), restated(vocabulary, other)):
            yield one.sentence, other.sentence


def _overlap(one: Tactic, other: Tactic) -> bool:
    """Return whether two tactics claim the same occasions.

    A narrower line is only an exception to a wider one, unless that says "always" or "never".
    """
    both = combined([*one.when, *other.when])
    if both is None:
        return False
    for narrow, wide in ((one, other), (other, one)):
        if both == narrow.when != wide.when:
            return not wide.when and bool(ABSOLUTE.search(wide.sentence))
    return _facts(one.when) == _facts(other.when)


def _facts(when: Sequence[Condition]) -> set[str]:
    return {condition.fact for condition in when}
