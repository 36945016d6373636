"""Checks of the budgets and of billing."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db.models import Count, Q

from accounts.models import Plan
from billing import gateway
from billing.faults import billing_faults
from billing.tasks import current_customers, orphaned_customers
from calls.budget import GRACE
from calls.costs import priced
from operations.doctor.findings import Finding, Grade
from operations.doctor.requests import has_database
from operations.spending import in_dollars
from operations.worst_day import worst_day_cost
from players.prices import default_budgets, is_priced
from referee.catalog import DEFAULT_GAME_KEYS, load_game
from referee.phrases import counted, listed

# The limits of a free Gemini key, as its users report them. Google publishes no table.
FREE_CALLS_A_MINUTE, FREE_CALLS_A_DAY = 15, 500


def check_budget() -> Iterator[Finding]:
    finding = partial(Finding, "budget")
    is_public = settings.IS_PUBLIC
    has_budget = settings.DAILY_BUDGET_USD or settings.DAILY_TOKEN_BUDGET
    may_cost = any(default_budgets(settings.ENGINE))
    if not has_budget and may_cost and (is_public or not settings.ENGINE.is_practice):
        sentence = "DAILY_BUDGET_USD and DAILY_TOKEN_BUDGET are 0, so nothing caps a model's cost."
        yield finding(Grade.FAULT if is_public else Grade.NOTE, sentence)
    elif has_budget and not (settings.DAILY_BUDGET_USD or settings.GUEST_TOKEN_BUDGET):
        sentence = "GUEST_TOKEN_BUDGET is 0, so nothing caps agents that have no coach."
        yield finding(Grade.FAULT if is_public else Grade.NOTE, sentence)
    if settings.ENGINE.is_practice:
        return
    if not is_priced(settings.ENGINE):
        tokens = settings.DAILY_TOKEN_BUDGET
        cap = f"is capped at {tokens:,} tokens a day" if tokens else "has no cap"
        sentence = f"The model has no listed price, and coaches' work {cap}. If you pay for it,"
        yield finding(Grade.NOTE, f"{sentence} set MODEL_PRICE_IN and MODEL_PRICE_OUT.")
    else:
        yield from (finding(Grade.OK, sentence) for sentence in _worst_day())
    if settings.ENGINE.key == "gemini" and not settings.GEMINI_PAID_TIER:
        yield Finding("tier", Grade.NOTE, _free_key())


def _worst_day() -> Iterator[str]:
    caps = [settings.DAILY_BUDGET_USD] if settings.DAILY_BUDGET_USD else []
    if settings.DAILY_TOKEN_BUDGET and settings.GUEST_TOKEN_BUDGET:
        # A model that thinks may spend nearly all of them on its replies, which cost the most.
        tokens = settings.DAILY_TOKEN_BUDGET + settings.GUEST_TOKEN_BUDGET
        caps.append(tokens / 1000 * priced(0, 1000).at_least(priced(1000, 0)).dollars)
    if caps:
        most = min(caps) * (1 + GRACE)
        setting = (
            "DAILY_BUDGET_USD" if min(caps) == settings.DAILY_BUDGET_USD else "DAILY_TOKEN_BUDGET"
        )
        yield (
            f"The worst day costs {in_dollars(most)}, and a month {in_dollars(31 * most)}. "
            f"{setting} changes that."
        )
    if has_database():
        plans = Plan.objects.annotate(size=Count("coaches", filter=Q(coaches__is_active=True)))
        costs = [(plan, plan.size, worst_day_cost(plan).dollars) for plan in plans.order_by("pk")]
        each = listed(f"{in_dollars(dollars)} on {plan}" for plan, _, dollars in costs)
        everyone = counted(sum(size for _, size, _ in costs), "coach", "coaches")
        total = in_dollars(sum(size * dollars for _, size, dollars in costs))
        yield (
            f"With every allowance used, a coach's day costs {each}. "
            f"For today's {everyone} that would be {total} with no cap."
        )


def _free_key() -> str:
    games = map(load_game, DEFAULT_GAME_KEYS)
    carries = " or ".join(f"{FREE_CALLS_A_DAY // g.formats[0].calls} of {g.title}" for g in games)
    is_paced = 0 < settings.MODEL_CALLS_A_MINUTE <= FREE_CALLS_A_MINUTE
    pace = "" if is_paced else f" It needs MODEL_CALLS_A_MINUTE={FREE_CALLS_A_MINUTE}."
    return (
        f"A free Gemini key carries about {FREE_CALLS_A_DAY} calls a day for the whole site, "
        f"which in matches is {carries}.{pace} Google may train on its prompts, and bars it for "
        "users in the EEA, the UK and Switzerland. If yours is paid, set GEMINI_PAID_TIER."
    )


def check_billing() -> Iterator[Finding]:
    finding = partial(Finding, "billing")
    if not has_database():
        return
    found = [finding(Grade.FAULT, sentence) for sentence in billing_faults().values()]
    if not gateway.is_enabled():
        yield from found
        return
    try:
        next(gateway.customers(), None)
    except gateway.StripeFailed as error:
        found.append(finding(Grade.FAULT, f"{error.failure.label}."))
    if not Plan.objects.exclude(stripe_price="").exists():
        found.append(finding(Grade.NOTE, "No plan has a Stripe price, so none can be bought."))
    if unread := current_customers().filter(read_at=None, failure="").count():
        sentence = f"The hourly task has yet to read {counted(unread, 'customer')} from Stripe."
        found.append(finding(Grade.NOTE, sentence))
    if orphaned_customers().exists():
        found.append(finding(Grade.NOTE, "A deleted account is still to be cancelled at Stripe."))
    yield from found or [finding(Grade.OK, "Stripe answers, and every customer is up to date.")]
