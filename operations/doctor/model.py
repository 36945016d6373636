"""Checks that ask the model what a match would. These calls are real, and cost tokens."""

import time
from collections.abc import Iterator
from functools import partial

from django.conf import settings

from calls.costs import cost_of
from calls.metering import metered_engine
from calls.models import Lane
from calls.outages import end_outages
from coaching.lab.jobs import wake_waiting_jobs
from operations.doctor.findings import Finding, Grade
from operations.doctor.requests import ask, explained, has_database, log
from operations.spending import in_dollars
from players.bad_replies import check_some_seat_moved
from players.model import Call, CallOutcome, ModelBusy, ModelUnavailable, Reply, answered_call
from players.model_engine import ModelEngine, read_move
from players.obedience import play_a_few
from players.probe import house_table, house_turn
from players.prompt import build_prompt
from referee.catalog import DEFAULT_GAME_KEYS, load_game
from referee.game import Game
from referee.moves import IllegalMove


def check_model() -> Iterator[Finding]:
    """Ask the model for one move, with no retry. A legal one ends any pause for a quota."""
    finding = partial(Finding, "model")
    engine = metered_engine(Lane.PLAY)
    if not isinstance(engine, ModelEngine):
        yield finding(Grade.NOTE, "No model is set, so scripted practice bots play.")
        return
    turn = house_turn()
    prompt = build_prompt(turn)
    try:
        reply, seconds = ask(engine, prompt)
    except (ModelBusy, ModelUnavailable) as error:
        yield finding(Grade.FAULT, explained(error))
        return
    answered = f"{engine.model_name} answered in {seconds:.1f} s"
    try:
        read_move(turn, reply)
    except IllegalMove as error:
        sentence = f"{answered}, but {error}. {_advice_on_the_cap(reply)}".strip()
        outcome, found = CallOutcome.ILLEGAL, finding(Grade.FAULT, sentence)
    else:
        outcome, found = CallOutcome.LEGAL, finding(Grade.OK, f"{answered} with a legal move.")
        if has_database():
            end_outages()
            wake_waiting_jobs()
    log([answered_call(prompt, outcome, seconds, reply)])
    yield found


def _advice_on_the_cap(reply: Reply) -> str:
    engine, is_empty = settings.ENGINE, not reply.text.strip()
    more = f"MODEL_MAX_TOKENS from {engine.max_tokens}"
    less = (
        "GEMINI_THINKING_LEVEL to low" if engine.gemini_api_key else "LOCAL_MODEL_REASONING to none"
    )
    if reply.cut_off and (is_empty or reply.has_thinking):
        return f"It spent the cap on thinking. Set {less}, or raise {more}."
    if is_empty and reply.has_thinking and not reply.blocked:
        return f"It sent only its thinking. Set {less}."
    return f"Raise {more}." if reply.cut_off else ""


def check_play() -> Iterator[Finding]:
    for key in DEFAULT_GAME_KEYS:
        yield _play(load_game(key))
    yield _obedience()


def _obedience() -> Finding:
    finding = partial(Finding, "obedience")
    try:
        played = play_a_few(metered_engine(Lane.PLAY), log)
    except ModelUnavailable as error:
        return finding(Grade.FAULT, explained(error))
    obeyed = sum(pair.obeyed for pair in played)
    return finding(
        Grade.OK if obeyed == len(played) else Grade.NOTE,
        f"It obeyed {obeyed} of {len(played)} pairs of opposite playbooks. "
        "The obedience command plays them all.",
    )


def _play(game: Game) -> Finding:
    table, opening = house_table(game)
    calls: list[Call] = []
    started = time.monotonic()
    try:
        for decisions, _ in table.play(metered_engine(Lane.PLAY), opening):
            calls += [call for decision in decisions.values() for call in decision.calls]
        check_some_seat_moved(calls)
    except ModelUnavailable as error:
        log([*calls, *error.calls])
        return Finding(game.key, Grade.FAULT, explained(error))
    seconds = time.monotonic() - started
    log(calls)
    replies = [call for call in calls if call.outcome != CallOutcome.ERROR]
    legal = sum(call.outcome == CallOutcome.LEGAL for call in replies)
    cost = (
        f"{sum(call.input_tokens for call in calls):,} tokens in and "
        f"{sum(call.output_tokens for call in calls):,} out, "
        f"for {in_dollars(cost_of(calls).dollars)}; "
        f"{legal} of {len(replies)} replies legal"
    )
    if settings.ENGINE.is_practice:
        cost = "on the practice bots, which says nothing of a model"
    aim = game.target_seconds
    grade = Grade.OK if seconds <= aim and legal == len(replies) else Grade.NOTE
    against = "within" if seconds <= aim else "over"
    return Finding(game.key, grade, f"{seconds:.1f} s, {against} the aim of {aim} s; {cost}.")
