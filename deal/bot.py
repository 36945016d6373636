"""A scripted negotiator that follows the habits found in a playbook."""

from deal.knowledge import Knowledge
from deal.pile import ITEMS, PILE_WORTH, Items, in_words, rest, shares
from deal.rules import MOVE_LIMIT
from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject
from referee.views import View

# What the bot does where the playbook is silent: it is eager, and easy to improve on.
UNCOACHED = {"opening": 8, "pace": 2, "floor": 0}

OPENERS = (
    "Here is where I start: {give} for you.",
    "Let's begin. You can have {give}.",
    "My first offer leaves you {give}.",
)
CONCESSIONS = (
    "I can move a little: {give} for you.",
    "Let's try another way. You take {give}.",
    "A new offer, then: {give} on your side.",
)
REPEATS = ("My offer stands.", "That is still my price.", "I have no more to give just now.")
BLUFFS = (
    "The {item}s matter most to me. They will cost you.",
    "It hurts to say it, but the {item}s are yours.",
)
ACCEPTANCES = ("Done. We have a deal.", "I'll take that.", "That works for me.")


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    known = Knowledge.of(view)
    number = UNCOACHED | {key: habit.number for key, habit in habits.items()}
    floor = max(number["floor"], known.walk_away)
    aim = max(floor, min(number["opening"], PILE_WORTH) - number["pace"] * len(known.demands))
    is_firm = number["pace"] == 0
    if is_firm and known.demands:
        aim = known.worth(known.demands[-1])
    is_last_move = known.move_number == MOVE_LIMIT

    think, stonewalled = "Nothing is on the table yet.", False
    if known.offers:
        offered = known.worth(known.offers[-1])
        enough = floor if is_last_move and not is_firm else aim
        enough = max(floor, min(enough, number.get("content", enough)))
        stonewalled = (
            "reciprocate" in habits and not known.other_side_has_budged and offered < PILE_WORTH
        )
        think = f"Their offer is worth {offered} to me, and I want {enough} or more."
        if stonewalled:
            think += " They have not conceded anything yet."
        elif offered >= enough:
            return {"think": think, "action": "accept", "say": chance.pick(ACCEPTANCES, "say")}
    if is_last_move or floor > PILE_WORTH:
        return {"think": think, "action": "walk", "say": "That is not enough. No deal."}

    bluffing = "bluff" in habits and not known.demands
    keep = _demand(known, aim, bluffing=bluffing, stonewalled=stonewalled)
    return {
        "think": f"{think} I will ask for a share worth {known.worth(keep)}.",
        "action": "propose",
        "keep": list(keep),
        "say": _pitch(known, keep, chance, bluffs="bluff" in habits),
    }


def _demand(known: Knowledge, aim: int, *, bluffing: bool, stonewalled: bool) -> Items:
    """The share worth `aim` or more that gives away most of what the other side seems to want."""
    wanted = [
        1 + sum(count - offer[item] for offer in known.offers) / count
        for item, count in enumerate(known.counts)
    ]

    def cost_to_them(keep: Items) -> tuple[float, int]:
        taken = sum(kept * weight for kept, weight in zip(keep, wanted, strict=True))
        return taken, -known.worth(keep)

    if stonewalled:
        # Proposing their own terms back to them would be accepting by another name.
        aim = max(aim, known.worth(known.offers[-1]) + 1)
    aim = min(aim, known.worth(known.counts))
    enough = [keep for keep in shares(known.counts) if known.worth(keep) >= aim]
    last = known.worth(known.demands[-1] if known.demands else known.counts)
    keep = min([keep for keep in enough if known.worth(keep) <= last] or enough, key=cost_to_them)
    if bluffing:
        pile = zip(keep, known.counts, known.values, strict=True)
        return tuple(kept if value else count for kept, count, value in pile)
    return keep


def _pitch(known: Knowledge, keep: Items, chance: Chance, *, bluffs: bool) -> str:
    if bluffs and 0 in known.values and len(known.demands) < len(BLUFFS):
        return BLUFFS[len(known.demands)].format(item=ITEMS[known.values.index(0)])
    lines = OPENERS if not known.demands else REPEATS if keep == known.demands[-1] else CONCESSIONS
    return chance.pick(lines, "say").format(give=in_words(rest(known.counts, keep)))
