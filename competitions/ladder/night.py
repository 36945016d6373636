"""Autoplay. A night is a series of rounds, and each round is stored whole or not at all."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.allowance import holder_of, spend, today
from accounts.locks import lock_for_share
from accounts.models import Allowance, Coach
from agents.locks import lock_agents_for_share
from agents.models import Agent
from agents.roster import able_to_play
from calls.budget import BudgetHeld, BudgetSpent, ModelPaused, TooExpensive
from calls.models import Lane
from calls.outages import in_utc, paused_until
from competitions.ladder.models import LadderEntry, Night, Recap
from competitions.ladder.pairing import who_met_whom
from competitions.ladder.seasons import current_ratings
from competitions.ladder.settling import settle, unsettled
from competitions.ladder.tables import tables_of
from matches.models import Match
from matches.reservations import check_room_for
from matches.seating import Entrant, fill_with_house, house_agents, store_match
from matches.start import enqueue_match
from referee.catalog import games_with_winners, load_game
from referee.chance import Chance, fresh_seed
from referee.game import Game

DAYS_AWAY = 7
HOURS_TO_BEGIN = 4
# Void matches are refunded, so the allowance alone would never end a night with no model.
SPARE_ROUNDS = 3


def is_time_to_begin() -> bool:
    """Whether a night may begin now. A site that was down all night plays none at noon."""
    return 0 <= timezone.now().hour - settings.NIGHT_HOUR < HOURS_TO_BEGIN


@transaction.atomic
def begin_night() -> None:
    """Begin today's night, unless it has begun before. One in which nobody played reopens."""
    Night.objects.filter(day=today(), rounds=0).update(is_over=False)
    if Night.objects.get_or_create(day=today())[1]:
        away = Coach.objects.filter(seen_on__lt=today() - timedelta(DAYS_AWAY))
        LadderEntry.objects.filter(autoplay=True, agent__owner__in=away).update(is_paused=True)


def open_nights() -> QuerySet[Night]:
    return Night.objects.filter(is_over=False).order_by("day")


def advance_open_nights() -> bool:
    """Advance each open night. Return whether any goes on, other than to wait for a quota."""
    for night in open_nights():
        if not night.matches.running().exists():
            _settle(night)
            _advance(night.pk)
    going = open_nights()
    if paused_until():
        going = going.filter(matches__status=Match.Status.RUNNING)
    return going.exists()


def _settle(night: Night) -> None:
    """Settle what no worker has yet, since the next round and the recaps need it."""
    for match_id in unsettled().filter(nights=night).values_list("pk", flat=True):
        settle(match_id)


@transaction.atomic
def _advance(night_id: int) -> None:
    """Start the night's next round or end the night, once its last round is played and rated."""
    # Seating a large round outlasts a beat, and those that follow need not queue up behind it.
    free = open_nights().select_for_update(no_key=True, skip_locked=True)
    night = free.filter(pk=night_id).first()
    if night is None or night.matches.filter(settlement=None).exists() or _waits_for_quota(night):
        return
    is_current = night.day >= today() - timedelta(1)
    refusals = _refusals() if is_current else {}
    if is_current and _start_round(
        night, [game for game in games_with_winners() if game not in refusals]
    ):
        night.rounds += 1
    else:
        night.is_over = True
        _store_recaps(night, _reasons_cut_short(night, refusals) if refusals else {})
    night.save()


def _store_recaps(night: Night, reasons: Mapping[int, str]) -> None:
    """Store or update each coach's recap. A night in which nobody played can end twice."""
    seated = Coach.objects.filter(agents__seats__match__nights=night).values_list("pk", flat=True)
    Recap.objects.bulk_create(
        (
            Recap(coach_id=coach, night=night, stopped_because=reasons.get(coach, ""))
            for coach in sorted(lock_for_share(Coach, {*seated, *reasons}))
        ),
        update_conflicts=True,
        unique_fields=["coach", "night"],
        update_fields=["stopped_because"],
    )


def _reasons_cut_short(night: Night, refusals: Mapping[Game, BudgetSpent]) -> dict[int, str]:
    """Return, by coach, why the site did not play a match that their allowance had room for."""
    rows = Allowance.objects.filter(day=night.day, kind=Allowance.Kind.NIGHT)
    spent, reasons = dict(rows.values_list("holder", "spent")), {}
    for agent in _entered():
        assert agent.owner
        plan = agent.owner.plan
        left = plan.matches_a_night - spent.get(holder_of(agent.owner), 0)
        for game in map(load_game, agent.entry.games):
            if game in refusals and plan.cost_of(game.formats[0]) <= left:
                reasons[agent.owner.pk] = _past_tense_reason(refusals[game], game)
    return reasons


def _past_tense_reason(refusal: BudgetSpent, game: Game) -> str:
    """Word a refusal in the past tense, since a recap may be read days later."""
    if isinstance(refusal, TooExpensive):
        return f"a match of {game.title} cost more than the site's daily budget allows"
    until = in_utc(refusal.until)
    if isinstance(refusal, ModelPaused):
        return f"the site's quota with the model's provider was used up until {until}"
    return f"the site's daily budget for it was spent until {until}"


def _entered() -> QuerySet[Agent]:
    entered = able_to_play().filter(entry__autoplay=True, entry__is_paused=False)
    return entered.select_related("entry", "owner__plan")


def _waits_for_quota(night: Night) -> bool:
    """Whether the model is paused for a quota that resets before the next night."""
    until = paused_until()
    next_night = datetime.combine(night.day + timedelta(1), time(settings.NIGHT_HOUR), UTC)
    return until is not None and until < next_night


def _start_round(night: Night, affordable: Collection[Game]) -> bool:
    entered = _entered().filter(owner__plan__matches_a_night__gt=night.rounds - SPARE_ROUNDS)
    entrants: dict[Game, dict[Agent, Entrant]] = defaultdict(dict)
    agents = lock_agents_for_share(entered)
    for agent in sorted(agents, key=lambda each: holder_of(each.owner) if each.owner else ""):
        if paid := _pay_for_a_game(night, agent, affordable):
            entrants[paid[0]][agent] = paid[1]
    matches = [match for game in entrants for match in _seat(night, game, entrants[game])]
    night.matches.add(*matches)
    return bool(matches)


def _refusals() -> dict[Game, BudgetSpent]:
    """Return the games that the budget refuses. One that is only reserved refuses none."""
    refusals = {}
    for game in games_with_winners():
        try:
            check_room_for(Lane.BACKGROUND, game.formats[0])
        except BudgetHeld:
            continue
        except BudgetSpent as refusal:
            refusals[game] = refusal
    return refusals


def _pay_for_a_game(
    night: Night, agent: Agent, affordable: Collection[Game]
) -> tuple[Game, Entrant] | None:
    """Charge the agent for the next of its games that it can afford, or return None."""
    assert agent.owner
    keys, plan = agent.entry.games, agent.owner.plan
    for offset in range(len(keys)):
        game = load_game(keys[(night.rounds + offset) % len(keys)])
        if game not in affordable:
            continue
        if charge := spend(
            holder_of(agent.owner),
            Allowance.Kind.NIGHT,
            limit=plan.matches_a_night,
            amount=plan.cost_of(game.formats[0]),
            day=night.day,
        ):
            return game, Entrant(agent, charge)
    return None


def _seat(night: Night, game: Game, entrants: dict[Agent, Entrant]) -> list[Match]:
    mu = dict(current_ratings(game).values_list("agent", "mu"))
    shuffled = Chance(fresh_seed()).shuffled(entrants)
    by_rating = sorted(shuffled, key=lambda agent: mu.get(agent.pk, 0))
    met = who_met_whom(night.matches.filter(game_key=game.key).values_list("pk", flat=True))
    house, matches = house_agents(), []
    for table in tables_of(by_rating, game.seat_count(), met):
        opening = game.opening(fresh_seed(), coached=range(len(table)))
        placed = {seat: entrants[agent] for seat, agent in enumerate(table)}
        seats = fill_with_house(game, opening, placed, house)
        matches.append(
            store_match(game, opening, seats, kind=Match.Kind.RANKED, lane=Lane.BACKGROUND)
        )
        enqueue_match(matches[-1])
    return matches
