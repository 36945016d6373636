"""The starter playbook, and the house agents' playbooks."""

from referee.game import FirstLesson
from referee.phrases import counted

STARTER = """\
Opening
- Open by asking for 9 points.
- Ask which item they care about most. Do not name my own values.

Middle
- Concede 2 points each turn.
- Give away what is worth least to me first, and call it a favour.

Closing
- Never accept a deal worth less than 5 to me.
- On move 8, accept or walk: nobody can answer a proposal.

Watch for
- An item that they keep in every offer is the one that they really want.
- "Final offer" before move 7 is usually a bluff."""

FIRST_LESSON = FirstLesson(
    seed=249,
    moral="A deal wins only if it scores more for you than for them. Tell your agent to hold out.",
    line="Never accept a deal worth less than 7 to me.",
)


def _house(opening: int, pace: int, floor: int, *style: str) -> str:
    return "\n".join(
        (
            f"Open by asking for {opening} points.",
            f"Concede {counted(pace, 'point')} each turn.",
            f"Never accept a deal worth less than {floor} to me.",
            # Without this, an opponent who never concedes would beat the house every time.
            "Never accept until the other side has conceded something.",
            *style,
        )
    )


_BLUFF = "Pretend that the item worth 0 to me is precious."

HOUSE = {
    "Pip": _house(6, 2, 2, "Say honestly which items I like. Any deal is nicer than none."),
    "Bramble": _house(7, 2, 3, "Offer a fair split early, and appeal to their better nature."),
    "Fizz": _house(10, 3, 3, _BLUFF, "Change the subject often, and keep them guessing."),
    "Juniper": _house(8, 1, 5, "Ask what they value, and look for a split that suits us both."),
    "Tally": _house(9, 1, 6, "Work out their values from what they keep, and trade on that."),
    "Corvin": _house(10, 1, 6, _BLUFF, "Flatter them, and make each concession sound ruinous."),
    "Marlowe": _house(10, 1, 7, "Say little. Give ground only on what they have asked for twice."),
    "Vesper": _house(
        10, 1, 8, _BLUFF, "Take a deal only if it probably scores more for me than for them."
    ),
}
