"""A scripted player that follows the habits found in a playbook.

Left uncoached it has a tell as the Mole: it is slow to accuse anyone.
"""

from collections import Counter

from mole.habits import SILENCE
from mole.rules import MOLE
from referee.accusations import (
    ACCUSATIONS,
    HEDGES,
    REASONS,
    Accusation,
    accusations_heard,
    clues_against,
    prime_suspect,
)
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject, Seat
from referee.views import View, first, of_kind
from referee.vote_habits import in_role


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    role = first(view.events, "role")["role"]
    habits = in_role(habits, role)
    out = [event["target"] for event in of_kind(view.events, "disabled", "ejected")]
    others = [seat for seat in range(len(view.names)) if seat != view.seat and seat not in out]
    others = chance.shuffled(others, "hunch")
    accusations = accusations_heard(view)
    if "disable" in ask.actions:
        return _disable(view, others, accusations, habits)

    victims = [event["target"] for event in of_kind(view.events, "disabled")]
    clues = clues_against(others, view, accusations, habits, victims=victims, cleared=out)
    suspect, reason = prime_suspect(view.seat, clues, accusations)
    is_mole = role == MOLE
    name = view.names[suspect]
    think = f"I will {'blame' if is_mole else 'watch'} {name}: {REASONS[reason]}."

    if "vote" in ask.actions:
        if reason == "hunch" and "never_skip" not in habits:
            return {"think": "I have nothing to go on.", "action": "skip"}
        return {"think": think, "action": "vote", "target": suspect}
    speaks_up = chance.below(4, "nerve") < (1 if is_mole else 3)
    if "accuse" in habits or speaks_up:
        say = chance.pick(ACCUSATIONS[reason], "say").format(name=name)
        return {"think": think, "action": "speak", "say": say}
    return {"think": "I will lie low.", "action": "speak", "say": chance.pick(HEDGES, "say")}


def _disable(
    view: View, crew: list[Seat], accusations: list[Accusation], habits: Habits
) -> JsonObject:
    accusers = Counter(each.by for each in accusations if each.of == view.seat)
    target = crew[0]
    if habit := habits.get("accuser"):
        choose = max if habit.number == SILENCE else min
        target = choose(crew, key=accusers.__getitem__)
    why = "has accused me" if accusers[target] else "has not accused me, so this points nowhere"
    return {"think": f"{view.names[target]} {why}.", "action": "disable", "target": target}
