"""Screening for play that stores no flags: the lab's, and the commands'."""

from dataclasses import dataclass, replace

from django.conf import settings

from moderation.messages import screen_answer, with_objection
from moderation.models import REASONS
from moderation.rules import Terms
from moderation.screener import Screener
from players.engines import engine_for
from players.practice import PRACTICE
from players.turn import Decision, Engine, Texts, Turn
from referee.moves import THINK_LIMIT, Move


@dataclass(frozen=True)
class ScreenedEngine:
    engine: Engine
    screener: Screener

    @property
    def key(self) -> str:
        return self.engine.key

    @property
    def model_name(self) -> str:
        return self.engine.model_name

    def decide(self, turn: Turn) -> Decision:
        screener = self.screener.in_seat(turn.game, turn.view)
        decision = self.engine.decide(with_objection(turn, screener))
        texts = Texts() if self.key == PRACTICE else turn.texts
        answer, withholding = screen_answer(decision.answer, texts, screener)
        if withholding and isinstance(answer, Move):
            # With no flag to tell the coach why, the thought does.
            think = f"(Message withheld. {REASONS[withholding.kind]}) {answer.think}"
            answer = replace(answer, think=think[:THINK_LIMIT].rstrip())
        return replace(decision, answer=answer)


def command_engine() -> Engine:
    """Return the site's engine, with a model held to the built-in rules. It needs no database."""
    engine = engine_for(settings.ENGINE)
    if engine.key == PRACTICE:
        return engine
    return ScreenedEngine(engine, Screener.of(None, Terms()))
