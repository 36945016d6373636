"""Tactics of one playbook that cannot both be followed."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from referee.bots.active_tactics import are_opposite, restated
from referee.bots.conditions import Condition, combined
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import Vocabulary

ABSOLUTE = re.compile(r"\b(?:always|never|no matter)\b", re.IGNORECASE)


def contradictions(vocabulary: Vocabulary, tactics: Sequence[Tactic]) -> Iterator[tuple[str, str]]:
    """Yield the two sentences of each pair of tactics that cannot both be followed."""
    every = dict.fromkeys(restated(vocabulary, tactic) for tactic in tactics)
    for one, other in combinations(every, 2):
        if (
            one.sentence != other.sentence
            and _disagree(vocabulary, one, other)
            and _overlap(one, other)
        ):
            yield one.sentence, other.sentence


def _disagree(vocabulary: Vocabulary, one: Tactic, other: Tactic) -> bool:
    if (one.key, one.target) == (other.key, other.target):
        return one.number != other.number
    choice = vocabulary.order_of(one).choice
    return (
        (bool(choice) and choice == vocabulary.order_of(other).choice)
        or are_opposite(vocabulary, one, other)
        or vocabulary.clash(one, other)
        or vocabulary.clash(other, one)
    )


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
