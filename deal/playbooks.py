"""The starter playbook, and the house agents' playbooks."""

from referee.game import FirstLesson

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
    seed=5,
    moral="A deal wins only if it scores more for you than for them. Tell your agent to hold out.",
    line="Never accept a deal worth less than 7 to me.",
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
On my first move, keep even the items that are worthless to me, so that it tells them nothing.
Work out their values from their offers, not their words.
Open by asking for everything.
Come down by about 2 points a turn, where the items allow.
Aim for 6 or more, but settle for less if I must.
{_CLOSING}""",
}
