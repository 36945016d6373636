"""Boast in English, for people and for models."""

from collections.abc import Sequence

from boast.rules import BACKING_BONUS, HIGHEST_CARD, ROUNDS_OF_TALK, SEATS
from referee.asks import Ask
from referee.events import Event
from referee.phrases import counted, listed
from referee.shapes import Names
from referee.views import View, first

RULES_TEXT = {
    "The cards": (f"{SEATS} players each get a different secret card, from 1 to {HIGHEST_CARD}.",),
    "The moves": (
        f"There are {ROUNDS_OF_TALK} rounds of talk, in turn. Messages may be lies.",
        "Then all choose at once: back another player and score its card, or stand and score "
        "their own.",
        "A player who gives no legal move is silent, and then stands.",
    ),
    "Winning": (
        f"A player also scores {BACKING_BONUS} points for each player who backs it.",
        "The highest score wins. Players who share it draw.",
    ),
}


def describe(event: Event, names: Names) -> str:
    match event.kind, event.seat:
        case "card", _:
            return f"{names[event['holder']]} holds the {event['card']}."
        case "speak", int(seat):
            return f"{names[seat]} {'speaks' if event.say else 'says nothing'}."
        case "back", int(seat):
            return f"{names[seat]} backs {names[event['target']]}."
        case "stand", int(seat):
            return f"{names[seat]} stands."
    scores = (f"{name} {score}" for name, score in zip(names, event["scores"], strict=True))
    return f"The scores are {listed(scores)}."


def brief(view: View, ask: Ask) -> str:
    card = first(view.events, "card")["card"]
    if ask.talk:
        return f"You hold the {card}. What do you tell the others, or ask them?"
    return f'You can "stand" on your {card}, or "back" your "target" and score its card.'


def verdict(events: Sequence[Event], names: Names) -> str:
    scores = first(events, "result")["scores"]
    top = [name for name, score in zip(names, scores, strict=True) if score == max(scores)]
    return f"{listed(top)} had the top score, {counted(max(scores), 'point')}."
