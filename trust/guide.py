"""What a person who plays Trust is told."""

from referee.asks import Ask
from referee.guide import Guide, Question
from referee.phrases import counted
from referee.views import View
from trust.history import History
from trust.scoring import INTENTS, ROUNDS, payoff


def standing(view: View) -> str:
    scores = History.of(view.events).scores
    return f"You have {counted(scores[view.seat], 'point')}."


def question(view: View, ask: Ask) -> Question:
    if "speak" in ask.actions:
        return Question("Greet the table before round 1.", {"speak": "Send"})
    if "vote" in ask.actions:
        return Question("Who should go out? The leaders are safe.")
    if "skip" in ask.actions:
        return Question("The others share the lead, so you can only skip.")
    number = History.of(view.events).next_round
    return Question(
        f"Round {number} of {ROUNDS}: tap a player, then a move.",
        notes={intent: _pays(intent, number) for intent in INTENTS},
    )


def _pays(intent: str, number: int) -> str:
    pays = [payoff(intent, other, number) for other in INTENTS]
    ends = dict.fromkeys((min(pays), max(pays)))
    return " to ".join(f"{end:+}" for end in ends).replace("-", "−")


GUIDE = Guide(standing, question, "plain promises and warnings")
