"""What a person who plays Deal is told."""

from deal.knowledge import Knowledge
from deal.pile import ITEMS
from deal.rules import MOVE_LIMIT
from referee.asks import Ask
from referee.guide import Guide, Item, Question
from referee.phrases import counted
from referee.views import View


def standing(view: View) -> str:
    known = Knowledge.of(view)
    each = ", ".join(f"{item} {value}" for item, value in zip(ITEMS, known.values, strict=True))
    return f"Your points for each: {each}. No deal: {known.walk_away}."


def question(view: View, ask: Ask) -> Question:
    known = Knowledge.of(view)
    notes = {"walk": counted(known.walk_away, "point")}
    if known.offers:
        notes["accept"] = counted(known.worth(known.offers[-1]), "point")
    labels = {"walk": "Walk away"}
    if known.move_number == MOVE_LIMIT:
        # Nobody can answer a last proposal, so it is only another way to walk.
        return Question(
            "Last move: accept, or there is no deal.", labels, notes, left_out=("propose",)
        )
    taken = known.demands[-1] if known.demands else (0,) * len(ITEMS)
    tap = "Accept their offer, or tap" if known.offers else "Tap"
    return Question(
        f"{tap} what you would keep. Move {known.move_number} of {MOVE_LIMIT}.",
        labels,
        notes,
        list(map(Item, ITEMS, known.values, taken)),
    )


GUIDE = Guide(standing, question, "plain claims and threats")
