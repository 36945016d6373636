"""A scripted player that follows the habits found in a playbook.

It takes every name in a message for an accusation. Left uncoached it has a tell as the
Mole: it is slow to accuse anyone.
"""

from collections import Counter
from dataclasses import dataclass

from mole.habits import SILENCE, in_role
from mole.rules import CREW, MOLE
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject, Seat
from referee.talk import seats_named
from referee.views import View, first, of_kind

ACCUSATIONS = {
    "avenge": ("Our missing friend had doubts about {name}. So do I.",),
    "voting_record": ("{name} voted against one of our own. I have not forgotten.",),
    "watch_quiet": (
        "{name} has not pointed at anyone yet. Why so careful?",
        "I have heard nothing useful from {name}.",
    ),
    "follow": ("I am with the table: it looks like {name}.", "I agree about {name}."),
    "hunch": (
        "Something about {name} does not sit right with me.",
        "If I had to choose now, it would be {name}.",
        "I am keeping my eye on {name}.",
    ),
}
HEDGES = (
    "It is too early for me to point at anyone.",
    "I am listening. Let's not rush this.",
    "I want to hear more before I choose.",
)
REASONS = {
    "avenge": "the last victim had accused them",
    "voting_record": "they voted against crew",
    "watch_quiet": "they have accused nobody",
    "follow": "the table is leaning that way",
    "hunch": "it is only a hunch",
}


@dataclass(frozen=True)
class Accusation:
    by: Seat
    of: Seat
    today: bool


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    role = first(view.events, "role")["role"]
    habits = in_role(habits, role)
    out = [event["target"] for event in of_kind(view.events, "disabled", "ejected")]
    others = [seat for seat in range(len(view.names)) if seat != view.seat and seat not in out]
    others = chance.shuffled(others, "hunch")
    accusations = _accusations(view)
    if "disable" in ask.actions:
        return _disable(view, others, accusations, habits)

    # A hunch lasts the day, so that it does not name one player and then vote for another.
    named = [each.of for each in accusations if each.today and each.by == view.seat]
    others.sort(key=lambda seat: seat not in named[-1:])
    clues = _clues(view, others, accusations, habits)
    suspect = max(others, key=lambda seat: clues[seat].total())
    reason = max(clues[suspect], key=clues[suspect].__getitem__, default="hunch")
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


def _accusations(view: View) -> list[Accusation]:
    dawn = max((event.step for event in of_kind(view.events, "day")), default=0)
    return [
        Accusation(speech.seat, named, today=speech.step > dawn)
        for speech in of_kind(view.events, "speak")
        for named in seats_named(speech.say, view.names)
        if speech.seat is not None and named != speech.seat
    ]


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


def _clues(
    view: View, others: list[Seat], accusations: list[Accusation], habits: Habits
) -> dict[Seat, Counter[str]]:
    """The weight of each kind of clue against each player, for the kinds that it looks for."""
    clues: dict[Seat, Counter[str]] = {seat: Counter() for seat in range(len(view.names))}
    victims = [event["target"] for event in of_kind(view.events, "disabled")]
    cleared = victims + [e["target"] for e in of_kind(view.events, "ejected") if e["role"] == CREW]
    for each in accusations:
        clues[each.of]["follow"] += each.today and each.by != view.seat
        clues[each.of]["avenge"] += 3 * (each.by == victims[-1])
    for vote in of_kind(view.events, "vote"):
        if vote.seat is not None:
            clues[vote.seat]["voting_record"] += vote["target"] in cleared
    turns = Counter(speech.seat for speech in of_kind(view.events, "speak"))
    for seat in set(others).difference(each.by for each in accusations):
        clues[seat]["watch_quiet"] += 3 * turns[seat]
    return {
        seat: Counter({kind: n for kind, n in clues[seat].items() if n and kind in habits})
        for seat in others
    }
