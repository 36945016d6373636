"""The most that a day can cost, with every allowance used on the most expensive games."""

from functools import reduce

from accounts.allowance import GIVEN_BACK_A_DAY
from accounts.models import Plan
from calls.costs import NOTHING, Cost, likely_call, likely_match
from competitions.daily.entering import BOARDS
from moderation.model_check import CHECKS_A_DAY
from referee.catalog import DAILY_GAME_KEY, all_games, load_game


def worst_day_cost(plan: Plan) -> Cost:
    """Return the most that one coach on this plan should cost in a day.

    A model that thinks more, or is asked twice, can cost more.
    """
    costs = [(each, likely_match(each)) for game in all_games() for each in game.formats]
    a_unit = reduce(Cost.at_least, (cost * (1 / plan.cost_of(each)) for each, cost in costs))
    a_call = reduce(Cost.at_least, (cost * (1 / each.calls) for each, cost in costs))
    # A tournament pays for a match's usual calls, however many it takes. The lab pays for each.
    parts = (
        a_unit * (plan.matches_a_day + plan.matches_a_night + GIVEN_BACK_A_DAY),
        likely_match(load_game(DAILY_GAME_KEY).formats[0]) * BOARDS,
        likely_call() * (plan.lab_calls_a_day + CHECKS_A_DAY),
        a_call * plan.tournament_calls_a_day,
    )
    return sum(parts, NOTHING)
