"""Deal's aim is a win with a deal, since wins alone would reward an agent that never agrees."""

from referee.aim import Aim
from referee.rules import Outcome


def _counts_as(outcome: Outcome, agreed: bool | None) -> Outcome:
    return Outcome.DRAW if outcome == Outcome.WIN and not agreed else outcome


AIM = Aim(
    "The aim is to win with a deal. A win with no deal counts as a draw, which is half a win. "
    "A loss with no deal is still a loss.",
    _counts_as,
)
