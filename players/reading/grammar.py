"""From a sentence's labelled spans to habits, in one game's vocabulary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from players.reading.clauses import Clause, Detail, Unreadable, clauses_of
from players.reading.markup import Span
from players.reading.slots import name_in, numbers_in, quotation_in
from referee.conditions import UNLIMITED, Condition, combined
from referee.habits import Habit, by_identity
from referee.vocabulary import NAMED, SAY, Vocabulary

BETWEEN = ".."
COMPARISONS: dict[str, Callable[[int], tuple[int, int]]] = {
    ">=": lambda n: (n, UNLIMITED),
    "<=": lambda n: (0, n),
    ">": lambda n: (n + 1, UNLIMITED),
    "<": lambda n: (0, n - 1),
    "=": lambda n: (n, n),
}


@dataclass(frozen=True)
class Grammar:
    vocabulary: Vocabulary

    def habits(
        self, spans: Sequence[Span], sentence: str, heading: Sequence[Condition] = ()
    ) -> list[Habit]:
        """All that the sentence orders, or nothing if any of it cannot be followed."""
        try:
            found = list(self._habits(clauses_of(spans, self.vocabulary), sentence, heading))
        except Unreadable:
            return []
        return list(by_identity(found).values())

    def heading(self, spans: Sequence[Span]) -> tuple[Condition, ...] | None:
        """The conditions of a line that gives no order, or None if they cannot be read."""
        try:
            clause, *_ = clauses_of(spans, self.vocabulary)
            (when,) = self._alternatives(clause.before)
        except (Unreadable, ValueError):
            return None
        return when

    def _habits(
        self, clauses: Sequence[Clause], sentence: str, heading: Sequence[Condition]
    ) -> Iterator[Habit]:
        shared: list[Detail] = []
        previous: list[Detail] | None = None
        for clause in clauses:
            if clause.order is None:
                return
            roles = [] if any(map(self._is_role, clause.before + clause.after)) else shared
            roles = list(filter(self._is_role, roles))
            if clause.is_else and previous is None:
                raise Unreadable
            if clause.is_else and not (clause.before or self._has_conditions(clause)):
                # "Otherwise" holds wherever any one of the last clause's conditions fails.
                limits = [each for each in previous or () if not self._is_role(each)]
                if not limits and previous and "otherwise" in sentence.casefold():
                    limits, roles = previous, []
                leads = [[*roles, _flipped(each)] for each in limits] or [roles]
                shared = leads[0] if len(leads) == 1 else roles
            else:
                if clause.before or clause.is_else or self._repeats_a_fact(shared, clause):
                    shared = [*roles, *clause.before]
                leads = [shared]
            for lead in leads:
                habit, previous = self._order(clause, lead, sentence)
                yield from self._under(habit, previous, heading, is_only=clause.is_only)

    def _order(
        self, clause: Clause, lead: list[Detail], sentence: str
    ) -> tuple[Habit, list[Detail]]:
        """The order with its target, and the details that are left to be its conditions."""
        assert clause.order
        vocabulary, key = self.vocabulary, clause.order.label
        details = [*lead, *clause.after]
        habit = Habit(key, 0, "", sentence)
        aim = next(filter(self._is_target, (*clause.after, *reversed(lead))), None)
        if aim and key in vocabulary.aimed_orders:
            details = [each for each in details if each.span.label != aim.span.label]
            name = name_in(aim.span.words) if aim.span.label == NAMED else ""
            allowed = vocabulary.targets[aim.span.label].only_for or (key,)
            if key not in allowed or (aim.span.label == NAMED and not name):
                raise Unreadable
            habit = replace(habit, target=aim.span.label, text=name)
        elif key in vocabulary.presets:
            habit = Habit(*vocabulary.presets[key], "", sentence)
        elif key not in vocabulary.orders:
            raise Unreadable
        elif vocabulary.orders[key].takes_number:
            if clause.is_negated:
                raise Unreadable
            habit = replace(habit, number=_one_number(clause.order.words))
        elif key == SAY:
            habit = replace(habit, text=quotation_in(sentence))
            if not habit.text:
                raise Unreadable
        if clause.is_negated:
            habit = self._opposite(habit)
        return habit, details

    def _opposite(self, habit: Habit) -> Habit:
        if not (opposite := self.vocabulary.order_of(habit).opposite):
            raise Unreadable
        return replace(habit, key=opposite, number=0)

    def _under(
        self, habit: Habit, details: list[Detail], heading: Sequence[Condition], *, is_only: bool
    ) -> Iterator[Habit]:
        roles = list(filter(self._is_role, details))
        limits = [each for each in details if each not in roles]
        cases = [(habit, details)]
        if is_only and limits and self.vocabulary.order_of(habit).opposite:
            # Accepting only good offers is no promise to accept every good one.
            cases = [] if habit.key == "accept" else cases
            cases += [(self._opposite(habit), [*roles, _flipped(each)]) for each in limits]
        for each, conditions in cases:
            role = self.vocabulary.order_of(each).role
            implied = [*heading, *([Condition(role)] if role else [])]
            for when in self._alternatives(conditions, implied):
                restated = self.vocabulary.restate(replace(each, when=when))
                yield replace(restated, meaning=self.vocabulary.meaning_of(restated))

    def _alternatives(
        self, details: Sequence[Detail], implied: Sequence[Condition] = ()
    ) -> list[tuple[Condition, ...]]:
        """Usually one. "Unless it is round 6" has two: before it, and after."""
        choices = []
        for span, is_negated in details:
            condition = self._condition(span)
            choices.append(condition.opposites() if is_negated else [condition])
        options = (combined([*implied, *choice]) for choice in product(*choices))
        possible = [when for when in options if when is not None and self._can_hold(when)]
        if not possible:
            raise Unreadable
        return [tuple(filter(None, map(self._tidied, when))) for when in possible]

    def _condition(self, span: Span) -> Condition:
        vocabulary, label = self.vocabulary, span.label
        if label in vocabulary.flags:
            return Condition(label)
        if label in vocabulary.shorthands:
            return vocabulary.shorthands[label]
        numbers = numbers_in(span.words)
        if label in vocabulary.formulas and len(numbers) <= 1:
            return vocabulary.formulas[label](max(numbers, default=1))
        fact = label.rstrip("<=>.")
        comparison = label.removeprefix(fact)
        if fact in vocabulary.scales and comparison in COMPARISONS:
            return Condition(fact, *COMPARISONS[comparison](_one_number(span.words)))
        if fact in vocabulary.scales and comparison == BETWEEN and len(numbers) >= 2:
            return Condition(fact, int(min(numbers)), int(max(numbers)))
        raise Unreadable

    def _can_hold(self, when: Sequence[Condition]) -> bool:
        scales = self.vocabulary.scales
        roles = [each for each in when if each.low and self.vocabulary.is_role(each)]
        return len(roles) <= 1 and all(
            each.low <= scales[each.fact].most and each.high >= scales[each.fact].least
            for each in when
            if each.fact in scales
        )

    def _tidied(self, condition: Condition) -> Condition | None:
        """An end of its scale is no limit, so that equal ranges are written alike."""
        if not (scale := self.vocabulary.scales.get(condition.fact)):
            return condition
        low = condition.low if condition.low > scale.least else 0
        high = condition.high if condition.high < scale.most else UNLIMITED
        return None if (low, high) == (0, UNLIMITED) else Condition(condition.fact, low, high)

    def _is_target(self, detail: Detail) -> bool:
        return detail.span.label in self.vocabulary.targets and not detail.is_negated

    def _is_role(self, detail: Detail) -> bool:
        label = detail.span.label
        return self.vocabulary.is_role(self.vocabulary.shorthands.get(label, Condition(label)))

    def _has_conditions(self, clause: Clause) -> bool:
        return not all(map(self._is_target, clause.after))

    def _repeats_a_fact(self, shared: Sequence[Detail], clause: Clause) -> bool:
        """In "on day 1 skip, and vote from day 2", the second clause has a time of its own."""

        def facts(details: Sequence[Detail]) -> set[str]:
            return {self._condition(each.span).fact for each in details if not self._is_target(each)}

        return not facts(shared).isdisjoint(facts(clause.after))


def _flipped(detail: Detail) -> Detail:
    return Detail(detail.span, not detail.is_negated)


def _one_number(words: str) -> int:
    numbers = set(numbers_in(words))
    if len(numbers) != 1 or not (number := numbers.pop()).is_integer():
        raise Unreadable
    return int(number)
