"""Calling the model through the rate limit, the budget and the log."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from django.conf import settings

from calls.budget import add_spend, check_not_paused
from calls.connections import release_connection
from calls.costs import cost_of
from calls.meter import Meter, MeteredModel, log_rows, metering
from calls.models import Lane, WorkSpend
from calls.outages import RateLimited, failed_house_agent_lately, record_outage
from calls.rate import take_slot, wait_for_slot
from players.bad_replies import check_house_agent_moves
from players.engines import engine_for
from players.model import Call, CallOutcome, ModelUnavailable, Prompt, answered_call
from players.model_engine import ModelEngine, read_json
from players.retry_policy import RetryPolicy
from players.turn import Engine
from referee.moves import IllegalMove
from referee.shapes import JsonObject


def metered_engine(
    lane: Lane, while_waiting: Callable[[], None] = lambda: None, meter: Meter | None = None
) -> Engine:
    """Return the site's engine, rate-limited and charged to the meter if one is given.

    Its decisions carry their calls, which the caller logs on the meter, or with `log_calls`.
    """
    engine = engine_for(settings.ENGINE)
    if isinstance(engine, ModelEngine):
        model = MeteredModel(engine.model, meter) if meter else engine.model
        return replace(engine, model=model, admit=partial(wait_for_slot, lane, while_waiting))
    return engine


def log_calls(calls: Sequence[Call], lane: str, purpose: str) -> None:
    """Log and count the calls of an operator's command, which no budget stops."""
    log_rows(calls, purpose, match_id=None)
    if (cost := cost_of(calls)).tokens:
        about = {"model": settings.ENGINE.model_name, "lane": lane, "kind": purpose}
        WorkSpend.objects.create(**about, tokens=cost.tokens, dollars=cost.dollars)
        add_spend(lane, cost)


def ask_once(
    prompt: Prompt, lane: Lane, purpose: str, coach_id: int | None = None, game_key: str = ""
) -> JsonObject | None:
    """Send one prompt with no retry, and return the reply's JSON object, or None if it has none.

    Raises BudgetSpent, or ModelUnavailable if there was no reply or a house agent gets no good one
    either. In the play lane a page is waiting, so a full rate limit raises RateLimited.
    """
    check_not_paused()
    # Waiting drafts come back every few seconds, and bad replies cost tokens.
    if failed_house_agent_lately():
        raise ModelUnavailable("The model gave no good reply a moment ago.")
    engine = engine_for(settings.ENGINE)
    assert isinstance(engine, ModelEngine)
    engine = replace(
        engine, retry_policy=RetryPolicy(deadline=0), admit=partial(_acquire_slot, lane)
    )

    calls: list[Call] = []
    with metering(lane, 1, kind=purpose, coach_id=coach_id, game_key=game_key) as meter:
        engine = replace(engine, model=MeteredModel(engine.model, meter))
        release_connection()
        try:
            answer = _ask(engine, prompt, calls)
            if answer is None:
                check_house_agent_moves(engine, calls)
        except ModelUnavailable as error:
            if calls:
                record_outage(error)
            raise
        finally:
            meter.log(calls)
    return answer


def _acquire_slot(lane: Lane) -> None:
    if lane == Lane.BACKGROUND:
        wait_for_slot(lane, release_connection)
    elif take_slot(lane):
        raise RateLimited("MODEL_CALLS_A_MINUTE left no room for a page that was waiting.")


def _ask(engine: ModelEngine, prompt: Prompt, calls: list[Call]) -> JsonObject | None:
    reply, seconds = engine.retry_policy.reply(engine.model, prompt, calls, engine.admit)
    try:
        answer = read_json(reply)
    except IllegalMove:
        answer = None
    outcome = CallOutcome.LEGAL if isinstance(answer, dict) else CallOutcome.ILLEGAL
    calls.append(answered_call(prompt, outcome, seconds, reply))
    return answer if isinstance(answer, dict) else None
