"""What a person who plays Murder is told."""

from murder.brief import cost_of_passing
from murder.knowledge import Knowledge
from murder.rounds import DEATHS
from referee.asks import Ask
from referee.guide import Guide, Question
from referee.hidden_roles.guide import HEARD, VOTE
from referee.phrases import listed
from referee.views import View, of_kind


def standing(view: View) -> str:
    known, names = Knowledge.of(view), view.names
    if any(death["target"] == view.seat for death in of_kind(known.events, *DEATHS)):
        return f"You were a {known.role}, and are out of this round."
    if known.partners:
        return f"You are a {known.role}, with {listed(names[seat] for seat in known.partners)}."
    if finding := known.finding:
        fact = "is a murderer" if finding["is_murderer"] else "is innocent"
        return f"You are a {known.role}. {names[finding['target']]} {fact}."
    return f"You are a {known.role}."


def question(view: View, ask: Ask) -> Question:
    if "vote" in ask.actions:
        return VOTE
    if "speak" not in ask.actions:
        return Question(f"Whom will you {next(iter(ask.actions))} tonight?")
    notes = {"investigate": "in secret"}
    if cost := cost_of_passing(Knowledge.of(view)):
        notes["pass"] = f"−{cost}"
    return Question("Speak, or tap whom to accuse or defend.", notes=notes)


GUIDE = Guide(standing, question, HEARD)
