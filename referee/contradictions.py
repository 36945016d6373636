"""Habits of one playbook that cannot both be followed."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from referee.conditions import Condition, combined
from referee.habits import Habit
from referee.tactics import are_opposite, restated
from referee.vocabulary import Vocabulary

ABSOLUTE = re.compile(r"\b(?:always|never|no matter)\b", re.IGNORECASE)


def contradictions(vocabulary: Vocabulary, habits: Sequence[Habit]) -> Iterator[tuple[str, str]]:
    """The sentences of each such pair."""
    every = dict.fromkeys(restated(vocabulary, habit) for habit in habits)
    for one, other in combinations(every, 2):
        if (
            one.sentence != other.sentence
            and _disagree(vocabulary, one, other)
            and _meet(one, other)
        ):
            yield one.sentence, other.sentence


def _disagree(vocabulary: Vocabulary, one: Habit, other: Habit) -> bool:
    if (one.key, one.target) == (other.key, other.target):
        return one.number != other.number
    choice = vocabulary.order_of(one).choice
    return (
        (bool(choice) and choice == vocabulary.order_of(other).choice)
        or are_opposite(vocabulary, one, other)
        or vocabulary.clash(one, other)
        or vocabulary.clash(other, one)
    )


def _meet(one: Habit, other: Habit) -> bool:
    """A narrower line is an exception to a wider one, unless that one allows of none."""
    both = combined([*one.when, *other.when])
    if both is None:
        return False
    for narrow, wide in ((one, other), (other, one)):
        if both == narrow.when != wide.when:
            return not wide.when and bool(ABSOLUTE.search(wide.sentence))
    return _facts(one.when) == _facts(other.when)


def _facts(when: Sequence[Condition]) -> set[str]:
    return {condition.fact for condition in when}
