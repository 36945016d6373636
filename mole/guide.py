"""What a person who plays Mole is told."""

from mole.rules import MOLE, ROUNDS_OF_TALK
from mole.words import round_of_talk
from referee.asks import Ask
from referee.guide import Guide, Question
from referee.hidden_roles.guide import HEARD, SPEAK, VOTE
from referee.views import View, first


def standing(view: View) -> str:
    if first(view.events, "role")["role"] == MOLE:
        return "You are the Mole. Pass for crew."
    return "You are crew. Find the Mole."


def question(view: View, ask: Ask) -> Question:
    if "disable" in ask.actions:
        return Question("Whom will you disable tonight?")
    if "vote" in ask.actions:
        return VOTE
    return Question(f"Speak to the table, round {round_of_talk(view)} of {ROUNDS_OF_TALK}.", SPEAK)


GUIDE = Guide(standing, question, HEARD)
