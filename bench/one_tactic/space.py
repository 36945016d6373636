"""The playbooks of one tactic that a game's vocabulary can make."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.bots.active_tactics import restated
from referee.bots.conditions import TIME, UNLIMITED, Condition, combined, lacking
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import NAMED, SAY, Scale
from referee.game import Game

NUMBERS = range(11)
"""For an order that takes one. Only Deal's do, and its pile is worth 10."""
POINTS = (25, 100, 250)
"""The thresholds tried on a scale that has no upper end."""
LAST_DAY = 3
"""With six seats, a game of hidden roles is nearly always over by this day."""


def orders(game: Game) -> list[Tactic]:
    """Every order, with every number and at every target, and no condition. None says a line."""
    words = game.vocabulary
    plain = [
        Tactic(key, number, "", "")
        for key, order in words.orders.items()
        if key != SAY
        for number in (NUMBERS if order.takes_number else [0])
    ]
    aimed = [
        Tactic(key, 0, "", "", target, name)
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


def under_conditions(game: Game, tactics: Iterable[Tactic]) -> list[Tactic]:
    """Without those whose condition can never hold for the role that the order needs."""
    every = conditions(game)
    return _distinct(
        game,
        (
            replace(tactic, when=(each,))
            for tactic in tactics
            for each in every
            if combined([each, *restated(game.vocabulary, tactic).when])
        ),
    )


def _ranges(fact: str, scale: Scale) -> Iterator[Condition]:
    cuts = POINTS if scale.most == UNLIMITED else range(scale.least + 1, scale.most + 1)
    for cut in cuts:
        yield from (Condition(fact, cut), Condition(fact, 0, cut - 1))
    if fact == TIME:
        yield from (Condition(fact, n, n) for n in range(scale.least + 1, scale.most))


def _distinct(game: Game, tactics: Iterable[Tactic]) -> list[Tactic]:
    """One of those that the bot knows as the same tactic, with its meaning for a sentence."""
    words = game.vocabulary
    found = {words.meaning_of(words.restate(tactic)): tactic for tactic in tactics}
    return [replace(tactic, meaning=text, sentence=text) for text, tactic in found.items()]
