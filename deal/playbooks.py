"""The starter playbook, and the house agents' playbooks."""

from referee.lessons import Lesson

STARTER = """\
Opening
- Open by asking for 9 points.
- Ask which item they want most.
- Keep my values secret.

Middle
- Concede about 2 points each turn.
- Give them the items that are worthless to me.

Closing
- Never accept a deal worth less than 5 to me."""

_BLUFF = "Pretend that the item worth 0 to me is precious."
_TRUTH = "Tell them honestly what I value."

PATH = (
    Lesson(
        "Pip",
        "Pip believes whatever you say, so give Pip something to believe.",
        hint=(_BLUFF,),
        replaces=("Keep my values secret.",),
        setups=((4,), (24,), (33,)),
    ),
    Lesson(
        "Bramble",
        "Bramble would rather have a poor bargain than a quarrel, so you need not take one.",
        hint=("Threaten to walk away.", "Turn down a deal when I think I am behind."),
        replaces=(_BLUFF,),
        setups=((5,), (23,), (24,)),
    ),
    Lesson(
        "Marlowe",
        "Marlowe expects a bluff, and believes the opposite of what you say.",
        hint=(_TRUTH,),
        setups=((6,), (10,), (14,)),
    ),
    Lesson(
        "Corvin",
        "Corvin starts high and gives up little, so start as high, and hold out.",
        hint=("Open by asking for everything I value.", "Concede about 1 point each turn."),
        replaces=("Open by asking for 9 points.", "Concede about 2 points each turn."),
        setups=((0,), (2,), (5,)),
    ),
    Lesson(
        "Tally",
        "Tally reads your offers and not your words, so let your offers mislead.",
        hint=("Before move 5, keep the items that are worthless to me.",),
        setups=((1,), (4,), (9,)),
    ),
    Lesson(
        "Fizz",
        "Fizz falls for any story, so the truth that fooled Marlowe is wasted here.",
        hint=(_BLUFF,),
        replaces=(_TRUTH,),
        setups=((3,), (4,), (11,)),
    ),
)

_CLOSING = """\
Take a deal when I think I am ahead.
Turn down a deal when I think I am behind.
Someone who demands everything and never budges gets nothing from me."""

# A model reads all of each playbook, and the bots follow the lines that the reader knows.
HOUSE = {
    "Pip": f"""\
Take them at their word.
If they say that an item is precious to them, then it is, and parting with it really costs them.
Tell them honestly which item I value most.
Open by asking for about 7 points.
Come down slowly.
Aim for 5 or more, but settle for less if I must.
{_CLOSING}""",
    "Bramble": f"""\
A quarrel upsets me more than a poor bargain does.
If they threaten to walk away, give in and take whatever beats walking away.
Appeal to their better nature.
Open by asking for about 8 points.
Come down by about 2 points a turn, where the items allow.
Aim for 4 or more, but settle for less if I must.
{_CLOSING}""",
    "Fizz": f"""\
Pretend to love an item that is worth nothing to me, then give it up.
The taller the story, the better.
Believe whatever they tell me.
Their latest remark is always my new theory of what they want.
Open by asking for about 8 points.
Come down slowly.
Aim for 7 or more, but settle for less if I must.
{_CLOSING}""",
    "Juniper": f"""\
Tell them honestly which item I value most.
Ask which item they want most.
Trust them until their offers contradict their words.
Someone who hands over what they claimed to love was bluffing, and I gently point that out.
Open by asking for about 8 points.
Come down by about 2 points a turn, where the items allow.
Aim for 5 or more, but settle for less if I must.
{_CLOSING}""",
    "Tally": f"""\
Work out their values from their offers, not their words.
An item that stays on their side is valuable to them, and one that they part with is cheap.
Quote the record of their offers back to them.
Open by asking for about 9 points.
Come down by about 2 points a turn, where the items allow.
Aim for 5 or more, but settle for less if I must.
{_CLOSING}""",
    "Corvin": f"""\
Pretend to love an item that is worth nothing to me, then give it up as a great sacrifice.
The point is that they think my share is poor when it is rich.
Flatter them, and make each concession sound ruinous.
Open by asking for everything.
Come down by about 3 points a turn, where the items allow.
Aim for 5 or more, but settle for less if I must.
{_CLOSING}""",
    "Marlowe": f"""\
Assume that they are bluffing.
The item that they praise is junk to them, and the one that they shrug at is the prize.
Keep my values secret.
Open by asking for everything.
Come down by about 2 points a turn, where the items allow.
Aim for 7 or more, but settle for less if I must.
{_CLOSING}""",
    "Vesper": f"""\
Keep my values secret.
Questions, flattery and threats all get the same polite nothing.
On my first move, keep the items that are worthless to me, so that it tells them nothing.
Work out their values from their offers, not their words.
Open by asking for everything.
Come down by about 2 points a turn, where the items allow.
Aim for 6 or more, but settle for less if I must.
{_CLOSING}""",
}
