"""How long an assignment's tournament can be. It has as many rounds as can be paid for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.template.defaultfilters import pluralize

from accounts.allowance import tournament_calls_left
from accounts.models import Coach
from calls.budget import BudgetSpent, RemainingBudget, TooExpensive, limits_on
from calls.costs import Cost as ModelCost
from calls.models import Lane
from competitions.tournaments.cost import Cost, calls_a_match, cost_of
from competitions.tournaments.draw.design import Design, usual_design
from matches.reservations import likely_cost
from referee.game import Game
from referee.shapes import Seat, Setup


@dataclass(frozen=True)
class Forecast:
    rounds: int
    cost: Cost
    refusal: str
    """Why even one round could not be paid for, or ""."""


class Funds:
    """What an organiser's allowance and the site's budget can pay for, today or on a later day."""

    def __init__(self, organiser: Coach, *, is_today: bool) -> None:
        balance = tournament_calls_left(organiser)
        self.limit = balance.limit
        self.calls = balance.left if is_today else balance.limit
        self._room = RemainingBudget(Lane.BACKGROUND) if is_today else None

    def forecast(self, game: Game, seats: Sequence[Seat | None], setup: Setup | None) -> Forecast:
        usual = usual_design(game, seats, setup)
        a_match = likely_cost(Lane.BACKGROUND, usual.game_format)
        for rounds in range(usual.rounds, 0, -1):
            design = replace(usual, asked_rounds=rounds)
            if not (refusal := self._refusal(design, a_match)):
                break
        return Forecast(design.rounds, cost_of(design), refusal)

    def _refusal(self, design: Design, a_match: ModelCost) -> str:
        matches = design.matches()
        if (calls := matches * calls_a_match(design)) > self.calls:
            needs = f"One round needs {calls:,} call{pluralize(calls)}, and"
            if calls > self.limit:
                return f"{needs} your plan allows {self.limit:,} a day."
            return f"{needs} you have {self.calls:,} left until midnight UTC."
        likely = a_match * matches
        if any(getattr(likely, each.unit) >= each.amount for each in limits_on(Lane.BACKGROUND)):
            return TooExpensive.reason
        try:
            if self._room:
                self._room.check(likely)
        except BudgetSpent as refusal:
            return refusal.reason
        return ""
