"""From a sentence's labelled spans to tactics, in one game's vocabulary."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

from players.reading.clauses import Clause, Detail, Unreadable, clauses_of
from players.reading.markup import Span
from players.reading.slots import name_in, numbers_in, quotation_in
from referee.bots.active_tactics import are_opposite
from referee.bots.conditions import UNLIMITED, Condition, combined
from referee.bots.tactics import Tactic, by_identity
from referee.bots.vocabulary import NAMED, SAY, Vocabulary

_OTHERWISE = re.compile("otherwise|else|not")
_NOBODY = re.compile(r"(?i)\bno(?:body|thing|[ -]?one)\b")
_NO_MORE_THAN = re.compile(r"(?i)(?:n'?t|\bnot?|\bnever)\b.* (?:(?:more|better) than|over|above) ")
# Each "unless" can double the alternatives.
MOST_CONDITIONS = 6
BETWEEN = ".."
COMPARISONS: dict[str, Callable[[int], tuple[int, int]]] = {
    ">=": lambda n: (n, UNLIMITED),
    "<=": lambda n: (0, n),
    ">": lambda n: (n + 1, UNLIMITED),
    "<": lambda n: (0, n - 1),
    "=": lambda n: (n, n),
}


class _Command(NamedTuple):
    """One order of a sentence, with its conditions.

    In "as crew, on day 1, only vote if sure", the first two are scope and the last is a limit.
    """

    tactic: Tactic
    aim: Detail | None
    scope: list[Detail]
    limits: list[Detail]
    """The conditions that "only" and "otherwise" turn round."""


@dataclass(frozen=True)
class Grammar:
    vocabulary: Vocabulary

    def tactics(
        self, spans: Sequence[Span], sentence: str, heading: Sequence[Condition] = ()
    ) -> list[Tactic]:
        """Return all that the sentence orders, or nothing if any of it cannot be followed."""
        try:
            found = list(self._tactics(clauses_of(spans, self.vocabulary), sentence, heading))
        except Unreadable:
            return []
        if any(self.are_opposed(*pair) for pair in combinations(found, 2)):
            return []
        return list(by_identity(found).values())

    def are_opposed(self, one: Tactic, other: Tactic) -> bool:
        return one.when == other.when and are_opposite(self.vocabulary, one, other)

    def heading(self, spans: Sequence[Span]) -> tuple[Condition, ...] | None:
        """Return the conditions of a line that gives no order, or None if they cannot be read."""
        try:
            clause, *_ = clauses_of(spans, self.vocabulary)
            (when,) = self._alternatives([] if clause.order else clause.before)
        except (Unreadable, ValueError):
            return None
        return when

    def _tactics(
        self, clauses: Sequence[Clause], sentence: str, heading: Sequence[Condition]
    ) -> Iterator[Tactic]:
        shared: list[Detail] = []
        last: _Command | None = None
        for clause in clauses:
            if clause.order is None:
                return
            leads = self._leads(clause, shared, last)
            shared = [each for each in leads[0] if all(each in lead for lead in leads)]
            earlier = [last.aim] if last and last.aim and clause.points_back else []
            for lead in leads:
                last = self._command(clause, lead, earlier, sentence)
                for tactic, details in self._cases(last, is_only=clause.is_only):
                    yield from self._worded(tactic, details, heading)

    def _leads(
        self, clause: Clause, shared: list[Detail], last: _Command | None
    ) -> list[list[Detail]]:
        """Return the details before a clause's order: its own, or those carried from the last."""
        has_role = any(map(self._is_role, clause.before + clause.after))
        roles = [each for each in shared if self._is_role(each) and not has_role]
        is_about_same = last and last.aim and clause.points_back
        if not clause.alternative or (last and is_about_same and not last.limits):
            is_its_own = clause.before or self._repeats_a_fact(shared, clause)
            return [[*roles, *clause.before] if is_its_own else shared]
        if last is None:
            raise Unreadable
        if clause.before or not all(map(self._is_target, clause.after)):
            return [[*roles, *clause.before]]
        # An alternative holds wherever any one of the last clause's conditions fails.
        if limits := last.limits if is_about_same else self._limits(last):
            kept = [each for each in last.scope if not (has_role and self._is_role(each))]
            return [[*kept, _flipped(each)] for each in limits]
        if has_role or not _OTHERWISE.search(clause.alternative):
            return [roles]
        if last.aim or not last.scope:
            raise Unreadable
        return [[_flipped(each)] for each in last.scope]

    def _command(
        self, clause: Clause, lead: list[Detail], earlier: list[Detail], sentence: str
    ) -> _Command:
        assert clause.order
        vocabulary, (key, words) = self.vocabulary, clause.order
        aim = self._aim(clause, [*earlier, *lead]) if key in vocabulary.aimed_orders else None
        tactic = Tactic(key, 0, "", sentence)
        if aim:
            name = name_in(aim.span.words) if aim.span.label == NAMED else ""
            tactic = replace(tactic, target=aim.span.label, text=name)
        elif key in vocabulary.presets:
            tactic = Tactic(*vocabulary.presets[key], "", sentence)
        elif key not in vocabulary.orders or _begins_with_the_banned_act(clause.order):
            raise Unreadable
        elif vocabulary.orders[key].takes_number:
            # "Never concede 2" does not say what to do instead.
            if clause.negation:
                raise Unreadable
            tactic = replace(tactic, number=_one_number(vocabulary.figures(key, words)))
        elif key == SAY:
            tactic = replace(tactic, text=quotation_in(sentence))
        if clause.negation:
            # "Don't tell nobody" is one negation to some, and two to others.
            if _NOBODY.search(words):
                raise Unreadable
            tactic = self._opposite(tactic)
        allowed = vocabulary.targets[tactic.target].only_for if aim else ()
        lacks_text = not tactic.text and (tactic.target == NAMED or key == SAY)
        if lacks_text or (allowed and tactic.key not in allowed):
            raise Unreadable
        before, after = (
            [each for each in side if each.span.label != tactic.target]
            for side in (lead, clause.after)
        )
        limits = [e for e in after if not self._is_role(e)] or [
            e for e in before if not self._is_role(e)
        ]
        return _Command(tactic, aim, [e for e in (*before, *after) if e not in limits], limits)

    def _aim(self, clause: Clause, lead: list[Detail]) -> Detail | None:
        """Return the target of a clause's order, if it has one.

        In "if I am accused, vote with the majority", the accuser is only a condition.
        """
        assert clause.order
        if own := next(filter(self._is_target, clause.after), None):
            return own
        aim = next(filter(self._is_target, reversed(lead)), None)
        if not aim and clause.points_back:
            flags = filter(None, (self.vocabulary.flags.get(each.span.label) for each in lead))
            return next((Detail(Span(flag.about, "")) for flag in flags if flag.about), None)
        is_whole = clause.order.label in self.vocabulary.orders and " " in clause.order.words
        is_condition = aim and aim.span.label in self.vocabulary.flags
        return None if is_whole and is_condition and not clause.points_back else aim

    def _opposite(self, tactic: Tactic) -> Tactic:
        if not (opposite := self.vocabulary.order_of(tactic).opposite):
            raise Unreadable
        return replace(tactic, key=opposite, number=0)

    def _limits(self, command: _Command) -> list[Detail]:
        """Return the conditions that "only" and "otherwise" turn round.

        In "only attack whoever attacks me", the target is one of them.
        """
        if command.aim and command.aim.span.label in self.vocabulary.flags:
            return [*command.limits, command.aim]
        return command.limits

    def _cases(self, command: _Command, *, is_only: bool) -> Iterator[tuple[Tactic, list[Detail]]]:
        """Yield the order with its conditions. With "only", also its opposite where each fails."""
        tactic, limits = command.tactic, self._limits(command)
        plain = self.vocabulary.orders.get(tactic.key)
        has_opposite = is_only and plain and plain.opposite and limits
        # Accepting only good offers is no promise to accept every good one.
        if not (has_opposite and tactic.key == "accept"):
            yield tactic, [*command.scope, *command.limits]
        for each in limits if has_opposite else ():
            unaimed = replace(tactic, target="", text="") if each == command.aim else tactic
            yield self._opposite(unaimed), [*command.scope, _flipped(each)]

    def _worded(
        self, tactic: Tactic, details: list[Detail], heading: Sequence[Condition]
    ) -> Iterator[Tactic]:
        role = self.vocabulary.order_of(tactic).role
        for when in self._alternatives(details, [*heading, *([Condition(role)] if role else [])]):
            restated = self.vocabulary.restate(replace(tactic, when=when))
            yield replace(restated, meaning=self.vocabulary.meaning_of(restated))

    def _alternatives(
        self, details: Sequence[Detail], implied: Sequence[Condition] = ()
    ) -> list[tuple[Condition, ...]]:
        """Return each set of conditions that the details allow.

        There is usually one. "Unless it is round 6" has two: before it, and after.
        """
        if len(details) > MOST_CONDITIONS:
            raise Unreadable
        choices = []
        for detail in details:
            condition = self._condition(detail)
            choices.append(condition.opposites() if detail.is_negated else [condition])
        options = (combined([*implied, *choice]) for choice in product(*choices))
        possible = [when for when in options if when is not None and self._can_hold(when)]
        if not possible:
            raise Unreadable
        return [tuple(filter(None, map(self._tidied, when))) for when in possible]

    def _condition(self, detail: Detail) -> Condition:
        vocabulary, (label, words) = self.vocabulary, detail.span
        if label in vocabulary.flags:
            return Condition(label)
        if label in vocabulary.shorthands:
            return vocabulary.shorthands[label]
        figures = vocabulary.figures(label, words)
        numbers = numbers_in(figures)
        if len(numbers) == 1:
            label = vocabulary.relabel(label, words, numbers[0], detail.is_negated)
        if label in vocabulary.formulas and len(numbers) <= 1:
            return vocabulary.formulas[label](max(numbers, default=1))
        fact = label.rstrip("<=>.")
        comparison = label.removeprefix(fact)
        if comparison == "<" and _NO_MORE_THAN.search(words):
            comparison = "<="
        if fact in vocabulary.scales and comparison in COMPARISONS:
            return Condition(fact, *COMPARISONS[comparison](_one_number(figures)))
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
        """Open a range that reaches an end of its scale, so that equal ranges are written alike."""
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

    def _repeats_a_fact(self, shared: Sequence[Detail], clause: Clause) -> bool:
        """Return whether a clause has its own condition on a fact that the shared details limit.

        In "on day 1 skip, and vote from day 2", the second clause has a time of its own.
        """

        def facts(details: Sequence[Detail]) -> set[str]:
            return {self._condition(each).fact for each in details if not self._is_target(each)}

        return not facts(shared).isdisjoint(facts(clause.after))


def _begins_with_the_banned_act(order: Span) -> bool:
    """Return whether words such as "Pass every turn" were labelled as their own opposite."""
    ban, _, act = order.label.partition("_")
    return ban in ("never", "no") and bool(
        re.match(rf"(?i)(?:always )?{act}\b(?! is)", order.words)
    )


def _flipped(detail: Detail) -> Detail:
    return Detail(detail.span, not detail.is_negated)


def _one_number(words: str) -> int:
    numbers = set(numbers_in(words))
    if len(numbers) != 1 or not (number := numbers.pop()).is_integer():
        raise Unreadable
    return int(number)
