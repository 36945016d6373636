"""The playbooks of one tactic that a game's vocabulary can make."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.conditions import TIME, UNLIMITED, Condition, combined, lacking
from referee.game import Game
from referee.habits import Habit
from referee.tactics import restated
from referee.vocabulary import NAMED, SAY, Scale

NUMBERS = range(11)
"""For an order that takes one. Only Deal's do, and its pile is worth 10."""
POINTS = (25, 100, 250)
"""The thresholds tried on a scale that has no upper end."""
LAST_DAY = 3
"""With six seats, a game of hidden roles is nearly always over by this day."""


def orders(game: Game) -> list[Habit]:
    """Every order, with every number and at every target, and no condition. None says a line."""
    words = game.vocabulary
    plain = [
        Habit(key, number, "", "")
        for key, order in words.orders.items()
        if key != SAY
        for number in (NUMBERS if order.takes_number else [0])
    ]
    aimed = [
        Habit(key, 0, "", "", target, name)
        for key in words.aimed_orders
        for target, kind in words.targets.items()
        if key in (kind.only_for or [key])
        for name in (game.house_playbooks if target == NAMED else [""])
    ]
    return _distinct(game, plain + aimed)


def conditions(game: Game) -> list[Condition]:
    """Each flag and its opposite, and each threshold of each scale from either side."""
    words = game.vocabulary
    found = [each for flag in words.flags for each in (Condition(flag), lacking(flag))]
    for fact, scale in words.scales.items():
        if fact == TIME and words.family == "table":
            scale = replace(scale, most=LAST_DAY)
        found += _ranges(fact, replace(scale, most=game.seat_count()) if fact == "alive" else scale)
    return found


def under_conditions(game: Game, habits: Iterable[Habit]) -> list[Habit]:
    """Without those whose condition can never hold for the role that the order needs."""
    every = conditions(game)
    return _distinct(
        game,
        (
            replace(habit, when=(each,))
            for habit in habits
            for each in every
            if combined([each, *restated(game.vocabulary, habit).when])
        ),
    )


def _ranges(fact: str, scale: Scale) -> Iterator[Condition]:
    cuts = POINTS if scale.most == UNLIMITED else range(scale.least + 1, scale.most + 1)
    for cut in cuts:
        yield from (Condition(fact, cut), Condition(fact, 0, cut - 1))
    if fact == TIME:
        yield from (Condition(fact, n, n) for n in range(scale.least + 1, scale.most))


def _distinct(game: Game, habits: Iterable[Habit]) -> list[Habit]:
    """One of those that the bot knows as the same tactic, with its meaning for a sentence."""
    words = game.vocabulary
    found = {words.meaning_of(words.restate(habit)): habit for habit in habits}
    return [replace(habit, meaning=text, sentence=text) for text, habit in found.items()]
