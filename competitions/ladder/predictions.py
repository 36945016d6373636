"""Predictions: spectators stake free points on a winner, and those who are right share the pool."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Sum

from accounts.allowance import today
from accounts.locks import lock_coach, lock_for_share
from accounts.models import Coach
from competitions.ladder.models import LedgerLine, Stake
from competitions.ladder.points import add_ledger_lines, balance_of
from matches.access import MatchAccess, Visitor
from matches.locks import lock_match
from matches.models import Match
from referee.game import Game
from referee.phrases import counted
from referee.rules import Outcome

POINTS_A_DAY = 100
MOST_ON_A_MATCH = 100
DRAW = -1
KINDS_WITH_A_MARKET = (Match.Kind.RANKED, Match.Kind.EXHIBITION)


class StakeRefused(Exception):
    """A stake breaks a rule. The message is for the coach."""


@dataclass(frozen=True)
class Market:
    access: MatchAccess
    rounds_left: int

    @classmethod
    def of(cls, access: MatchAccess) -> "Market | None":
        if not _may_have_market(access.match):
            return None
        rounds_left = access.match.game.rounds_until_lock(access.events_known_to([]))
        return None if rounds_left is None else cls(access, rounds_left)

    @property
    def is_open(self) -> bool:
        return self.access.match.is_running and self.rounds_left > 0

    @property
    def outcomes(self) -> dict[int, str]:
        return {**dict(enumerate(self.access.names)), DRAW: "A draw"}

    def pools(self) -> list[tuple[str, int]]:
        totals = dict(self.access.match.stakes.values_list("outcome").annotate(Sum("amount")))
        return [(name, totals.get(outcome, 0)) for outcome, name in self.outcomes.items()]


def _may_have_market(match: Match) -> bool:
    is_for_stakes = match.game.rounds_until_lock is not Game.rounds_until_lock
    return is_for_stakes and match.kind in KINDS_WITH_A_MARKET


def has_open_market(match: Match) -> bool:
    if not _may_have_market(match):
        return False
    market = Market.of(MatchAccess(match, list(match.seats.all()), Visitor()))
    return market is not None and market.is_open


def give_todays_points(coach: Coach) -> None:
    """Give the coach the day's free points, unless they have had them."""
    key, reason = f"day:{today()}", "The day's points for predictions"
    add_ledger_lines([LedgerLine(coach=coach, key=key, amount=POINTS_A_DAY, reason=reason)])


@transaction.atomic
def place_stake(coach: Coach, match_id: int, outcome: int, amount: int) -> None:
    lock_coach(coach.pk)
    # The runner holds this same row while it ends a round, so no stake slips past the lock.
    lock_match(match_id)
    market = Market.of(MatchAccess.or_404(match_id, Visitor(coach.pk)))
    if not (market and market.is_open):
        raise StakeRefused("Predictions on this match are closed.")
    if market.access.own_seat:
        raise StakeRefused("You cannot stake on a match that your own agent is in.")
    if outcome not in market.outcomes:
        raise StakeRefused("Pick one of the players, or a draw.")
    stake = coach.stakes.filter(match=match_id).first()
    stake = stake or Stake(coach=coach, match_id=match_id, outcome=outcome, amount=0)
    if stake.outcome != outcome:
        raise StakeRefused(f"You have backed {market.outcomes[stake.outcome]} already.")
    if not 0 < amount <= MOST_ON_A_MATCH - stake.amount:
        raise StakeRefused(f"You can stake 1 to {MOST_ON_A_MATCH} points on a match, in all.")
    give_todays_points(coach)
    if amount > (balance := balance_of(coach)):
        raise StakeRefused(f"You have only {balance} points.")
    stake.amount += amount
    stake.save()
    reason = f"Staked on match {match_id}"
    coach.ledger.create(key=f"stake:{match_id}:{stake.amount}", amount=-amount, reason=reason)


def pay_out(match: Match) -> None:
    """Share the pool among those who were right. If none was, or it is void, refund them all."""
    stakes = list(match.stakes.order_by("pk"))
    staying = lock_for_share(Coach, (stake.coach_id for stake in stakes))
    if not (stakes := [stake for stake in stakes if stake.coach_id in staying]):
        return
    winners = list(match.seats.filter(outcome=Outcome.WIN).values_list("number", flat=True))
    right = [s for s in stakes if match.is_finished and s.outcome in (winners or [DRAW])]
    shares = share_out(
        sum(s.amount for s in stakes), {s.coach_id: s.amount for s in right or stakes}
    )
    reason = f"{'Won' if right else 'Stake returned'} on match {match.pk}"
    add_ledger_lines(
        [
            LedgerLine(coach_id=coach_id, key=f"payout:{match.pk}", amount=amount, reason=reason)
            for coach_id, amount in shares.items()
        ]
    )


def backed_by(stake: Stake) -> str:
    return "a draw" if stake.outcome == DRAW else stake.match.seats.get(number=stake.outcome).name


def stake_news(match: Match, coach_id: int) -> str:
    """Return what became of the coach's stake, or "" until the match is settled."""
    if not _may_have_market(match):
        return ""
    stake = match.stakes.filter(coach=coach_id, match__settlement__isnull=False).first()
    if stake is None:
        return ""
    staked = f"{counted(stake.amount, 'point')} on {backed_by(stake)}"
    paid = LedgerLine.objects.filter(coach=coach_id, key=f"payout:{match.pk}").first()
    if paid is None:
        return f"You staked {staked}, and lost the stake."
    if paid.reason.startswith("Won"):
        return f"You staked {staked}, were right, and got {paid.amount} back."
    return f"Your stake of {staked} was returned."


def share_out(pool: int, stakes: Mapping[int, int]) -> dict[int, int]:
    """Split the pool by stake, in whole points. Odd points go to the largest remainders."""
    total = sum(stakes.values())
    shares = {who: pool * stake // total for who, stake in stakes.items()}
    by_remainder = sorted(stakes, key=lambda who: -(pool * stakes[who] % total))
    for who in by_remainder[: pool - sum(shares.values())]:
        shares[who] += 1
    return shares
