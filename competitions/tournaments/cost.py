"""What a tournament costs, and paying for it from the organiser's tournament allowance."""

from dataclasses import dataclass

from django.conf import settings

from accounts.allowance import (
    AllowanceSpent,
    Charge,
    holder_of,
    refund,
    spend,
    tournament_calls_left,
)
from accounts.models import Allowance, Coach
from calls.budget import BudgetSpent, TooExpensive, TooLittleLeft
from calls.models import Lane
from competitions.tournaments.draw.design import Design
from competitions.tournaments.forecast import seconds_for
from competitions.tournaments.models import Tournament
from matches.models import Match
from matches.pace import in_words
from matches.reservations import check_room_for

CHEAPER = "Fewer rounds would cost less, and a Swiss less than a round robin."


@dataclass(frozen=True)
class Cost:
    matches: int
    calls: int
    time: str
    """How long play should take, without any breaks."""


def calls_a_match(design: Design) -> int:
    """Return the calls charged for a match. The bots' counts as one, so that it is limited too."""
    return 1 if settings.ENGINE.is_practice else design.game_format.calls


def cost_of(design: Design) -> Cost:
    calls = design.matches() * calls_a_match(design)
    return Cost(design.matches(), calls, in_words(seconds_for(design)))


def allowance_refusal(organiser: Coach, calls: int) -> str:
    """Return why the organiser cannot pay for that many calls now, or ""."""
    balance = tournament_calls_left(organiser)
    if calls <= balance.left:
        return ""
    sums = f"It needs {calls:,} calls, and the organiser"
    if calls > balance.limit:
        return f"{sums}’s plan allows {balance.limit:,} a day. {CHEAPER}"
    return f"{sums} has {balance.left:,} left until midnight UTC. {CHEAPER}"


def budget_refusal(design: Design) -> str:
    """Return why the site could not play the whole tournament today, or ""."""
    try:
        check_room_for(Lane.BACKGROUND, design.game_format, design.matches())
    except (TooExpensive, TooLittleLeft) as refusal:
        return f"{refusal.reason} {CHEAPER}"
    except BudgetSpent as refusal:
        return refusal.reason
    return ""


def pay(tournament: Tournament, matches: int) -> None:
    """Charge matches to the organiser, on the day of any earlier charge. Raises AllowanceSpent."""
    organiser, calls = tournament.organiser, matches * tournament.calls_a_match
    assert organiser
    charge = spend(
        holder_of(organiser),
        Allowance.Kind.TOURNAMENT,
        limit=organiser.plan.tournament_calls_a_day,
        amount=calls,
        day=tournament.charge.day if tournament.charge else None,
    )
    if charge is None:
        raise AllowanceSpent(
            allowance_refusal(organiser, calls) or "The organiser’s allowance is used up."
        )
    refundable = calls + (tournament.refundable_calls if tournament.charge else 0)
    paid = tournament.paid_matches + matches
    tournament.change(charge=charge.row, refundable_calls=refundable, paid_matches=paid)


def refund_unplayed(tournament: Tournament) -> None:
    played = tournament.matches.filter(match__status=Match.Status.FINISHED).count()
    if tournament.charge:
        unplayed = max(0, tournament.paid_matches - played)
        calls = min(unplayed * tournament.calls_a_match, tournament.refundable_calls)
        refund(Charge(tournament.charge, calls))
