"""A match of a case between two house agents, which only its organiser can open."""

from django.db import transaction

from accounts.allowance import charge_match
from accounts.locks import lock_coach
from accounts.models import Coach
from calls.budget import check_budget
from calls.models import Lane
from cases.models import Case, CaseVersion
from clubs.locks import lock_club
from matches.match_request import CannotStart
from matches.models import Match
from matches.reservations import reserve_for
from matches.seating import Entrant, house_agents, store_match
from matches.start import enqueue_match
from players.house import seat_house_agents
from referee.catalog import CASE_GAME_KEY, load_game
from referee.chance import fresh_seed
from referee.shapes import Setup


def cost_of(coach: Coach, setup: Setup) -> int:
    return coach.plan.cost_of(load_game(CASE_GAME_KEY).format_of(setup))


def case_of(match: Match) -> Case | None:
    """Return the case that the house played. Whoever can open such a match can open its case."""
    return Case.objects.filter(house_matches=match).first() if match.private_to_id else None


@transaction.atomic
def start_house_match(coach: Coach, version: CaseVersion) -> Match:
    """Raises CannotStart, AllowanceSpent or BudgetSpent."""
    case, game = version.case, load_game(CASE_GAME_KEY)
    lock_club(case.club_id)
    lock_coach(coach.pk)
    opening = game.opening(fresh_seed(), game.format_for(version.setup), coached=())
    if running := case.house_matches.running().first():
        if running.setup != opening.setup:
            raise CannotStart("The house is still playing an earlier version. Try again shortly.")
        return running
    check_budget(Lane.PLAY)
    charge, house = charge_match(coach, cost_of(coach, version.setup)), house_agents()
    first, second = (house[name] for name in seat_house_agents(game, opening, {}))
    match = store_match(
        game,
        opening,
        [Entrant(first, charge), Entrant(second)],
        kind=Match.Kind.PRACTICE,
        private_to=coach,
        club=case.club,
        is_confidential=True,
    )
    case.house_matches.add(match)
    reserve_for(match, coach_id=coach.pk)
    enqueue_match(match)
    return match
