"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
Opening
- Open at 80% of my best deal.
- Ask which issues matter most to them.

Middle
- Concede 12% each turn.
- Look for trades: give way on what is cheap for me.

Closing
- Never accept less than my walk-away."""

_FIRM = "If they repeat an offer 4 times, never go below 45% of my best deal."

# A model reads all of each playbook, and the bots follow the lines that the reader knows.
HOUSE = {
    "Pip": """\
Open at 60% of my best deal.
Concede quickly.
Tell them my priorities.
Take them at their word.
Never accept less than my walk-away.""",
    "Bramble": """\
A quarrel upsets me more than a poor bargain does.
Open at 65% of my best deal.
Concede 12% each turn.
Split each issue down the middle.
If they threaten to walk away, give in.
Never accept less than my walk-away.""",
    "Fizz": f"""\
Pretend that a cheap issue matters most to me.
The taller the story, the better.
Take them at their word.
Look for trades.
Open at 85% of my best deal.
Concede 12% each turn.
My floor is 15% of my best deal.
{_FIRM}""",
    "Juniper": f"""\
Look for a deal that is good for both of us.
Open at 70% of my best deal.
Concede 12% each turn.
My floor is 10% of my best deal.
{_FIRM}""",
    "Tally": f"""\
Work out their values from their offers, not their words.
Look for trades.
Open at 80% of my best deal.
Concede 12% each turn.
My floor is 15% of my best deal.
{_FIRM}""",
    "Corvin": f"""\
Flatter them, and make each concession sound ruinous.
Ask about their priorities.
Look for trades.
Open at 90% of my best deal.
Concede slowly.
My floor is 10% of my best deal.
{_FIRM}""",
    "Marlowe": f"""\
Assume that they are bluffing.
Keep my priorities secret.
Look for trades.
Open at 90% of my best deal.
Concede 13% each turn.
From move 7 on, threaten to walk away.
My floor is 20% of my best deal.
{_FIRM}""",
    "Vesper": f"""\
Keep my priorities secret.
Ask about their priorities.
Look for trades.
Open at 80% of my best deal.
Concede slowly.
My floor is 10% of my best deal.
{_FIRM}""",
}
