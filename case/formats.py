"""The formats of Case: the shipped cases, and the cost of any other case."""

from dataclasses import replace
from math import ceil

from case.shipped import SHIPPED
from referee.bargaining.scenario import Scenario
from referee.game import Format
from referee.shapes import Setup

# Tokens, a little above what `bench.tokens` counts for a match that runs to its last move.
A_CALL, AN_EARLIER_MOVE, A_REVIEW = 1100, 90, 1500
AN_OPTION = 8
"""The quotes and points around an option's name."""
A_REPLY, A_REVIEWS_REPLY = 170, 700
CHARACTERS_A_TOKEN = 4
TOKENS_A_MATCH = 90_000
"""What one match of an allowance buys in the dearest of the other games."""


def _tokens(scenario: Scenario) -> tuple[int, int]:
    """Return the tokens that the longest match of a case reads and writes, with one review."""
    issues, moves = scenario.issues, scenario.move_limit
    options = sum(2 * _count(option) + AN_OPTION for issue in issues for option in issue.options)
    brief = max(_count(role.brief) for role in scenario.roles)
    package = sum(_count(issue.name) + max(map(_count, issue.options)) + 2 for issue in issues)
    setting, a_move = _count(scenario.story) + brief + options, AN_EARLIER_MOVE + package
    played = moves * (A_CALL + setting) + a_move * moves * (moves - 1) // 2
    review = A_REVIEW + 2 * setting + a_move * moves
    return played + review, moves * (A_REPLY + package) + A_REVIEWS_REPLY


def _count(text: str) -> int:
    return ceil(len(text.encode()) / CHARACTERS_A_TOKEN)


def own_format(setup: Setup) -> Format:
    scenario = Scenario.from_setup(setup)
    tokens = _tokens(scenario)
    return Format(
        "case",
        "Play a Case",
        cost=ceil(sum(tokens) / TOKENS_A_MATCH),
        steps=scenario.move_limit,
        calls=scenario.move_limit,
        tokens=tokens,
        setup=setup,
        heading="A club’s case",
        roles=tuple(role.name for role in scenario.roles),
    )


def _shipped(key: str, setup: Setup) -> Format:
    name = setup["title"].lower()
    return replace(
        own_format(setup), key=key, invitation=f"Play {name}", name=name, heading=setup["title"]
    )


_LONGEST = max(map(own_format, SHIPPED.values()), key=lambda each: each.tokens)
FORMATS = [
    replace(_LONGEST, setup=None, roles=()),
    *(_shipped(key, setup) for key, setup in SHIPPED.items()),
]
