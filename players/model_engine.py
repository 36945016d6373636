"""A seat played by a language model: one retry for a bad reply, then the default move.

A message that would be stopped is asked for once more. Withholding it is left to the caller.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from players.model import (
    Call,
    CallOutcome,
    CallRefused,
    Model,
    ModelUnavailable,
    Prompt,
    Reply,
    answered_call,
)
from players.prompt import build_prompt, with_fault
from players.reply_form import ReplyForm
from players.retry_policy import RetryPolicy
from players.rewording import reworded, rewording_prompt
from players.turn import Decision, Turn
from players.unwrapping import is_only_thinking, possible_answers
from referee.moves import Answer, IllegalMove, Move, NoMove
from referee.shapes import Json, JsonObject

TRIES = 2


@dataclass(frozen=True)
class ModelEngine:
    model: Model
    retry_policy: RetryPolicy
    admit: Callable[[], None] = lambda: None

    @property
    def key(self) -> str:
        return self.model.key

    @property
    def model_name(self) -> str:
        return self.model.name

    def decide(self, turn: Turn) -> Decision:
        calls: list[Call] = []
        try:
            return Decision(self._answer(turn, calls), tuple(calls))
        except ModelUnavailable as error:
            error.calls = tuple(calls)
            raise

    def _answer(self, turn: Turn, calls: list[Call]) -> Answer:
        first_prompt = prompt = build_prompt(turn)
        for _ in range(TRIES):
            reply, seconds = self.retry_policy.reply(self.model, prompt, calls, self.admit)
            try:
                move = read_move(turn, reply)
            except IllegalMove as error:
                calls.append(answered_call(prompt, CallOutcome.ILLEGAL, seconds, reply))
                fault = str(error)
                prompt = with_fault(first_prompt, fault)
            else:
                calls.append(answered_call(prompt, CallOutcome.LEGAL, seconds, reply))
                if move.say and turn.objection and (objection := turn.objection(move.say)):
                    return self._reword(turn, first_prompt, reply, objection, calls) or move
                return move
        return NoMove(fault)

    def _reword(
        self, turn: Turn, first_prompt: Prompt, first: Reply, objection: str, calls: list[Call]
    ) -> Move | None:
        """Return the first reply's move with other words, or None if the model gives none."""
        form, fields = ReplyForm.of(turn), read_json(first)
        prompt = rewording_prompt(first_prompt, form, fields, objection)
        try:
            reply, seconds = self.retry_policy.reply(self.model, prompt, calls, self.admit)
        except (ModelUnavailable, CallRefused):
            # The move stands. If the trouble lasts, the next move's call will meet it.
            return None
        try:
            move = reworded(form, fields, read_json(reply))
        except IllegalMove:
            move = None
        outcome = CallOutcome.LEGAL if move else CallOutcome.ILLEGAL
        calls.append(answered_call(prompt, outcome, seconds, reply))
        return move


def read_move(turn: Turn, reply: Reply) -> Move:
    """Return the legal move in a model's reply. Raises IllegalMove."""
    return ReplyForm.of(turn).move(read_json(reply))


def read_json(reply: Reply) -> Json:
    for answer in possible_answers(reply.text, cut_off=reply.cut_off):
        with suppress(ValueError, RecursionError):
            return json.loads(answer, strict=False, object_pairs_hook=_without_repeats)
    if reply.blocked:
        raise IllegalMove("the model's provider blocked the prompt or the reply")
    if reply.cut_off:
        raise IllegalMove("the reply ran past the length limit")
    if not reply.text.strip():
        raise IllegalMove("the reply was empty")
    if is_only_thinking(reply.text):
        raise IllegalMove("the reply held only thinking")
    raise IllegalMove("the reply was not one JSON object, with each field once")


def _without_repeats(pairs: list[tuple[str, Json]]) -> JsonObject:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a field is given twice")
    return fields
