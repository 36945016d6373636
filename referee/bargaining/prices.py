"""A price: an issue whose options are a range with a step, and whose points run evenly."""

import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from referee.bargaining.points import MINUS_SIGNS
from referee.bargaining.scenario import MOST_OPTIONS, Issue

FEWEST_TO_FOLD = 6
_AMOUNT = re.compile(
    r"(?P<sign>-?)(?P<before>[^\d-]*)"
    r"(?P<whole>\d{1,3}(?P<group>[ ,])\d{3}(?:(?P=group)\d{3}){0,3}|\d{1,12})"
    r"(?:\.(?P<fraction>\d{1,6}))?(?P<after>\D*)",
    re.ASCII,
)


class BadRange(ValueError):
    """The message says what to change."""


class _Amount(NamedTuple):
    """A number, and how it was written."""

    value: Decimal
    before: str
    after: str
    group: str
    places: int

    def __str__(self) -> str:
        digits = f"{abs(self.value):,.{self.places}f}".replace(",", self.group)
        return f"{'-' * (self.value < 0)}{self.before}{digits}{self.after}"


def options_between(first: str, last: str, step: str) -> list[str]:
    """Name every step from one end to the other, as the ends are written. Raises BadRange."""
    start, end, stride = amounts = [_amount(each) for each in (first, last, step)]
    for units in ({each.before for each in amounts}, {each.after for each in amounts}):
        if len({unit.strip().removesuffix("s") for unit in units} - {""}) > 1:
            raise BadRange("The two ends and the step must be in the same unit.")
    if stride.after and not (start.after or end.after):
        raise BadRange("The two ends and the step must be in the same unit.")
    span = end.value - start.value
    if not span or not stride.value or span % stride.value:
        raise BadRange(f"Such steps do not lead from {first} to {last}.")
    steps = int(abs(span / stride.value))
    if steps >= MOST_OPTIONS:
        raise BadRange(f"That makes {steps + 1:,} options, and the limit is {MOST_OPTIONS}.")

    def name(value: Decimal) -> str:
        # An end keeps its own unit, which may be "1 day" among "days".
        own = {start.value: start.after, end.value: end.after}.get(value)
        places = max(start.places, end.places, stride.places if value % 1 else 0)
        after = own or max(start.after, end.after, key=len)
        return str(
            _Amount(value, start.before or end.before, after, start.group or end.group, places)
        )

    return [name(start.value + span * n / steps) for n in range(steps + 1)]


def evenly(first: int, last: int, count: int) -> tuple[int, ...]:
    return tuple(first + round(Fraction((last - first) * n, count - 1)) for n in range(count))


def step_of(issue: Issue) -> str:
    """Return the step that gives back this very issue from its two ends, or "" if none does."""
    options = issue.options
    is_even = all(own == evenly(own[0], own[-1], len(own)) for own in issue.points)
    if is_even and len(options) >= FEWEST_TO_FOLD:
        with suppress(BadRange):
            step = f"{abs(_amount(options[1]).value - _amount(options[0]).value):,f}"
            if options_between(options[0], options[-1], step) == list(options):
                return step
    return ""


def _amount(text: str) -> _Amount:
    if not (found := _AMOUNT.fullmatch(text.translate(MINUS_SIGNS))):
        raise BadRange(
            f"A step and its two ends are each one amount, such as $8,000. “{text}” is not."
        )
    group, fraction = found["group"] or "", found["fraction"] or ""
    value = Decimal(f"{found['sign']}{found['whole'].replace(group, '')}.{fraction}")
    return _Amount(value, found["before"], found["after"], group, len(fraction))
