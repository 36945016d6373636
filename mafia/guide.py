"""What a person who plays Mafia is told."""

from mafia.rules import MAFIA, TURNS
from mafia.words import ROLE_NAMES
from referee.asks import Ask
from referee.guide import Guide, Question
from referee.hidden_roles.guide import HEARD, SPEAK, VOTE
from referee.phrases import listed
from referee.views import View, first, of_kind


def standing(view: View) -> str:
    role, names = first(view.events, "role")["role"], view.names
    if role == MAFIA:
        mafia = first(view.events, "partners")["mafia"]
        return f"You are mafia, with {listed(names[seat] for seat in mafia if seat != view.seat)}."
    found = {e["target"]: e["is_mafia"] for e in of_kind(view.events, "investigate")}
    facts = (f"{names[seat]} is {'mafia' if guilty else 'town'}." for seat, guilty in found.items())
    return " ".join((f"You are {ROLE_NAMES[role]}.", *facts))


def question(view: View, ask: Ask) -> Question:
    if "vote" in ask.actions:
        return VOTE
    if "speak" not in ask.actions:
        return Question(f"Whom will you {next(iter(ask.actions))} tonight?")
    *_, now = of_kind(view.events, "turn")
    return Question(f"You all speak at once, turn {now['turn']} of {TURNS}.", SPEAK)


GUIDE = Guide(standing, question, HEARD)
