"""A scripted player that follows the habits found in a playbook.

Left uncoached it has faults: it passes, skips, investigates late and keeps what it finds to
itself, and as a murderer it is slow to accuse anyone.
"""

from collections import Counter
from dataclasses import dataclass

from murder.casting import MURDERER
from murder.clues import clues_against
from murder.knowledge import Knowledge
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject, Names, Seat
from referee.views import View, of_kind

CLAIM = "I am the detective, and I have investigated {name}. We have our murderer."
DEFENCE = "I do not believe that it is {name}. Look elsewhere."
ACCUSATIONS = {
    "finding": ("I have good reason to doubt {name}. Please trust me on this.",),
    "false_claim": ("{name} told us a detective story that was not true. Who would need to?",),
    "believe": ("We have a detective's word against {name}. That will do for me.",),
    "voting_record": ("{name} voted against an innocent player, and I want to know why.",),
    "watch_quiet": (
        "{name} is taking great care to offend nobody.",
        "Not one suspicion from {name} so far. What is there to hide?",
    ),
    "follow": ("The case against {name} is growing on me.", "Count me in against {name}."),
    "hunch": (
        "{name} seems far too comfortable.",
        "Where were you when the lights went out, {name}?",
        "It is only a feeling, but I would start with {name}.",
    ),
}
SMALL_TALK = (
    "Someone at this table is lying, and I mean to listen for it.",
    "A wrong vote only helps the murderer. Let's take our time.",
    "I have no name to give you yet.",
)
REASONS = {
    "finding": "my investigation proved it",
    "false_claim": "their claim to be a detective does not hold",
    "believe": "a detective has named them",
    "voting_record": "they voted against an innocent player",
    "watch_quiet": "they have accused nobody",
    "follow": "the others are turning on them",
    "hunch": "I have only a feeling",
}


@dataclass(frozen=True)
class Suspect:
    seat: Seat
    name: str
    reason: str

    def move(self, action: str, say: str = "") -> JsonObject:
        think = f"{self.name} is my pick: {REASONS[self.reason]}."
        return {"think": think, "action": action, "target": self.seat, "say": say}


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    known = Knowledge.of(view)
    options = chance.shuffled((s for s in known.others if s not in known.partners), "hunch")
    if "murder" in ask.actions:
        return _murder(known, options, habits, view.names)
    if "protect" in ask.actions:
        return _protect(known, options, habits, view.names)
    suspect = _suspect(known, options, habits, view.names)
    if "vote" not in ask.actions:
        return _talk(known, suspect, ask, habits, chance, view.names)
    if suspect.reason == "hunch" and "never_skip" not in habits:
        return {"think": "A guess could eject the wrong player.", "action": "skip"}
    return suspect.move("vote")


def _suspect(known: Knowledge, options: list[Seat], habits: Habits, names: Names) -> Suspect:
    clues = clues_against(known, habits)
    # Where the clues are level, it stays with whomever it last accused.
    accused = [turn["target"] for turn in of_kind(known.turns_taken, "accuse")][-1:]
    seat = max(options, key=lambda seat: (clues[seat].total(), seat in accused))
    reason, _ = next(iter((+clues[seat]).most_common()), ("hunch", 0))
    return Suspect(seat, names[seat], reason)


def _talk(
    known: Knowledge, suspect: Suspect, ask: Ask, habits: Habits, chance: Chance, names: Names
) -> JsonObject:
    small_talk = chance.pick(SMALL_TALK, "say")
    if "investigate" in ask.actions and ("investigate_early" in habits or known.cycle > 1):
        return suspect.move("investigate", small_talk)
    is_murderer, is_sure = known.role == MURDERER, suspect.reason == "finding"
    is_posing = is_murderer and "pose" in habits and known.turns_taken
    if is_posing or (is_sure and "announce" in habits):
        return suspect.move("accuse", CLAIM.format(name=suspect.name))
    if (ally := _wrongly_accused(known)) is not None and "accuse" not in habits:
        say = DEFENCE.format(name=names[ally])
        return {"think": "I cleared them myself.", "action": "defend", "target": ally, "say": say}
    if is_sure or "accuse" in habits or chance.below(4, "nerve") < (1 if is_murderer else 3):
        say = chance.pick(ACCUSATIONS[suspect.reason], "say").format(name=suspect.name)
        return suspect.move("accuse", say)
    if "never_pass" not in habits and chance.below(2, "pass"):
        return {"think": "I have nothing to add.", "action": "pass"}
    return {"think": "I will give nothing away.", "action": "speak", "say": small_talk}


def _wrongly_accused(known: Knowledge) -> Seat | None:
    """The player whom it has cleared, if that player is under attack."""
    if not known.finding or known.finding["is_murderer"]:
        return None
    cleared: Seat = known.finding["target"]
    accusations = filter(known.is_recent, of_kind(known.events, "accuse"))
    return cleared if any(each["target"] == cleared for each in accusations) else None


def _murder(known: Knowledge, options: list[Seat], habits: Habits, names: Names) -> JsonObject:
    accusers = Counter(e.seat for e in of_kind(known.events, "accuse") if e["target"] == known.seat)
    victim = max(options, key=accusers.__getitem__) if "silence_accuser" in habits else options[0]
    why = "has accused me" if accusers[victim] else "will not be traced to me"
    return {"think": f"{names[victim]} {why}.", "action": "murder", "target": victim}


def _protect(known: Knowledge, options: list[Seat], habits: Habits, names: Names) -> JsonObject:
    if "protect_self" in habits:
        return {"think": "I am of no use dead.", "action": "protect", "target": known.seat}
    clues = clues_against(known, habits)
    ward = min(options, key=lambda seat: clues[seat].total())
    return {"think": f"I trust {names[ward]} most.", "action": "protect", "target": ward}
