"""The model, asked what a match would ask it. These calls are real, and cost tokens."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from django.conf import settings

from calls.metering import log_calls, metered_engine
from calls.models import Lane
from config.doctor.findings import Finding, Grade
from config.management.requirements import is_migrated
from players.house import draw_opponents, house_texts
from players.model import Call, CallOutcome, ModelBusy, ModelUnavailable
from players.model_engine import ModelEngine, read_json
from players.prompt import build_prompt
from players.table import Table
from referee.catalog import all_games, load_game
from referee.game import Game
from referee.moves import IllegalMove, parse
from referee.position import Position
from staff.health import database_answers

SECONDS_AIMED_AT = {"deal": 20, "mole": 60}
# Always the same, so that two models can be compared.
SEED = 1


def check_model() -> Iterator[Finding]:
    """One request, with no retry."""
    finding = partial(Finding, "model")
    engine = metered_engine(Lane.PLAY)
    if not isinstance(engine, ModelEngine):
        yield finding(Grade.NOTE, "No model is set, so scripted practice bots play.")
        return
    table, opening = _house_table(all_games()[0])
    turn = next(iter(table.turns(opening).values()))
    prompt = build_prompt(turn)
    engine.admit()
    started = time.monotonic()
    try:
        reply = engine.model.reply(prompt)
    except (ModelBusy, ModelUnavailable) as error:
        _log([Call(prompt.digest, CallOutcome.ERROR, time.monotonic() - started)])
        is_busy = isinstance(error, ModelBusy)
        yield finding(Grade.FAULT, f"It is busy or down ({error})." if is_busy else str(error))
        return
    seconds = time.monotonic() - started
    answered = f"{engine.model_name} answered in {seconds:.1f} s"
    try:
        parse(turn.ask, read_json(reply))
    except IllegalMove as error:
        outcome, found = CallOutcome.ILLEGAL, finding(Grade.FAULT, f"{answered}, but {error}.")
    else:
        outcome, found = CallOutcome.LEGAL, finding(Grade.OK, f"{answered} with a legal move.")
    _log([Call(prompt.digest, outcome, seconds, reply.input_tokens, reply.output_tokens)])
    yield found


def check_play() -> Iterator[Finding]:
    for key, aim in SECONDS_AIMED_AT.items():
        yield _play(load_game(key), aim)


def _play(game: Game, aim: int) -> Finding:
    table, opening = _house_table(game)
    calls: list[Call] = []
    started = time.monotonic()
    try:
        for decisions, _ in table.play(metered_engine(Lane.PLAY), opening):
            calls += [call for decision in decisions.values() for call in decision.calls]
    except ModelUnavailable as error:
        _log([*calls, *error.calls])
        return Finding(game.key, Grade.FAULT, str(error))
    seconds = time.monotonic() - started
    _log(calls)
    replies = [call for call in calls if call.outcome != CallOutcome.ERROR]
    legal = sum(call.outcome == CallOutcome.LEGAL for call in replies)
    cost = (
        f"{sum(call.input_tokens for call in calls):,} tokens in and "
        f"{sum(call.output_tokens for call in calls):,} out; "
        f"{legal} of {len(replies)} replies legal"
    )
    if settings.ENGINE.is_practice:
        cost = "on the practice bots, which says nothing of a model"
    grade = Grade.OK if seconds <= aim and legal == len(replies) else Grade.NOTE
    against = "within" if seconds <= aim else "over"
    return Finding(game.key, grade, f"{seconds:.1f} s, {against} the aim of {aim} s; {cost}.")


def _house_table(game: Game) -> tuple[Table, Position]:
    opening = game.opening(SEED)
    names = draw_opponents(game, opening.chance, len(opening.seats))
    return Table(game, names, [house_texts(game, name) for name in names]), opening


def _log(calls: Sequence[Call]) -> None:
    """A model can be tried before there is a database."""
    if database_answers() and is_migrated():
        log_calls(calls, Lane.PLAY, "doctor")
