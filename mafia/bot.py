"""A scripted player for every role, which follows the habits found in a playbook.

Left uncoached it has a tell as mafia, being slow to accuse, and as the detective it never
says how it knows.
"""

from mafia.clues import case_against, claims
from mafia.habits import ITSELF
from mafia.knowledge import Knowledge
from mafia.rules import MAFIA, side_of
from referee import accusations as table_talk
from referee.accusations import Accusation, Clues, accusations_heard, prime_suspect
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject, Seat
from referee.views import View
from referee.vote_habits import in_role

ANNOUNCEMENTS = (
    "I am the detective. I looked into {name}, who is mafia.",
    "I am the detective, and {name} is mafia. Vote with me.",
    "I am the detective. My check on {name} came back mafia.",
)
ACCUSATIONS = {
    **table_talk.ACCUSATIONS,
    "found": ("I am sure about {name}.", "Take a hard look at {name}. I have my reasons."),
    "false_claim": ("{name} is no detective. That story is false.", "{name} made that check up."),
    "believe": ("I believe the detective. It is {name}.", "We have a check on {name}. Use it."),
    "partner": ("The case against {name} convinces me.", "I keep coming back to {name}."),
    "own_story": ("I stand by what I said about {name}.",),
}
REASONS = {
    **table_talk.REASONS,
    "found": "my investigation showed that they are mafia",
    "false_claim": "their claim to be the detective cannot be true",
    "believe": "the detective has named them",
    "partner": "my partner has picked them",
    "own_story": "I have said that I found them out",
}
DENIALS = ("You have the wrong player.", "I am town.", "Ejecting me would be a mistake.")
EVEN_ODDS = 8
"""The weight of clues that takes a suspicion halfway from a hunch to certainty."""


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    known = Knowledge.of(view)
    habits = in_role(habits, side_of(known.role))
    if ask.secret:
        return _night(view, ask, known, habits, chance)
    is_mafia = known.role == MAFIA
    heard = accusations_heard(view)
    clues = case_against(chance.shuffled(known.others, "hunch"), view, known, heard, habits)
    spared = known.mafia if is_mafia else known.cleared
    open_to_blame = {seat: case for seat, case in clues.items() if seat not in spared}
    suspect, reason = prime_suspect(view.seat, open_to_blame, heard)
    name = view.names[suspect]
    think = f"I will {'blame' if is_mafia else 'watch'} {name}: {REASONS[reason]}."

    if "vote" in ask.actions:
        if reason == "hunch" and "never_skip" not in habits:
            return {"think": "I have nothing to go on.", "action": "skip"}
        return {"think": think, "action": "vote", "target": suspect}

    is_accused = _is_accused(view.seat, heard)
    lines, bluff = ACCUSATIONS[reason], "I am passing for town." if is_mafia else ""
    if is_mafia and "impersonate" in habits and not set(claims(view, known)) & set(known.mafia):
        lines, bluff = ANNOUNCEMENTS, f"I am no detective, and {name} is town."
    elif reason == "found" and "announce" in habits:
        lines = ANNOUNCEMENTS
    elif "accuse" not in habits and chance.below(4, "nerve") >= (1 if is_mafia else 3):
        lines = table_talk.HEDGES
    say = chance.pick(lines, "say").format(name=name)
    if is_accused and chance.below(2, "denial"):
        say = f"{chance.pick(DENIALS, 'deny')} {say}"
    return {
        "think": think,
        "plan": "Lie low, and listen." if lines is table_talk.HEDGES else f"Keep pressing {name}.",
        "emotions": "cornered" if is_accused else "unsure" if reason == "hunch" else "confident",
        "bluff": bluff,
        "suspicions": _suspicions(clues, known, suspect),
        "action": "speak",
        "say": say,
    }


def _is_accused(seat: Seat, heard: list[Accusation]) -> bool:
    latest = {each.by: each.of for each in heard if each.today}
    return seat in latest.values()


def _suspicions(clues: Clues, known: Knowledge, suspect: Seat) -> dict[str, float]:
    """A mafia bot has nothing to find out, so it gives how guilty each can be made to look."""

    def degree(seat: Seat) -> float:
        weight = clues[seat].total() + (seat == suspect)
        return 0 if seat in known.cleared else 0.25 + 0.75 * weight / (weight + EVEN_ODDS)

    return {str(seat): round(degree(seat), 2) for seat in known.others}


def _night(view: View, ask: Ask, known: Knowledge, habits: Habits, chance: Chance) -> JsonObject:
    (action,) = ask.actions
    targets = chance.shuffled((move["target"] for move in ask.legal_moves()), "night")
    claimants = list(claims(view, known))
    favoured: list[Seat] = []
    why = ""
    if action == "investigate":
        favoured, why = [s for s in targets if s in known.unknown], "I know nothing about them yet"
    elif action == "kill" and "hunt" in habits:
        favoured, why = claimants, "they claim to be the detective"
    elif action == "protect" and (habit := habits.get("protect")):
        if habit.number == ITSELF:
            favoured, why = [view.seat], "the town needs its doctor"
        else:
            favoured, why = claimants, "the mafia will come for the detective"
    target = next((seat for seat in favoured if seat in targets), targets[0])
    whom = "myself" if target == view.seat else view.names[target]
    think = f"I pick {whom}: {why if target in favoured else 'it is only a hunch'}."
    return {"think": think, "action": action, "target": target}
