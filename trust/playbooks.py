"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
Rounds
- Cooperate in the first round.
- In the first 9 rounds, answer like with like.
- Attack after round 9.

Talk
- Never lie.

Votes
- Vote for whoever has wronged me."""

# If peaceful players all back one of their own, it overtakes an attacker, who loses immunity.
_CLOSE_RANKS = """\
Never cooperate with the player who attacks most. Never cooperate with the player who betrays most.
Target the leader. That means the top scorer among the rest, because a peaceful player in first \
place strips the bullies of their immunity."""
_OUST = """\
Vote for the player who attacks most. Immunity may rule that one out, and then the next worst \
will do."""
_RIVAL = """\
Vote for my strongest rival. That is the best score on the ballot."""

# The sentences are written for a model. A practice bot follows those that it reads as tactics.
HOUSE = {
    "WARDEN": f"""\
Answer like with like. The harshest thing aimed at me last round is what its sender gets back, \
once, and then the ledger is clean.
Never lie. My message says what I did and why, so that the whole table learns the rule.
An apology counts for something with me, and a threat for nothing. Deeds count for more than either.
{_CLOSE_RANKS}
{_OUST}""",
    "SNAKE": f"""\
In rounds 1 to 5, cooperate every time and make friends. Flattery by name is how I make them.
Betray after round 5.
Target the most trusting player, and go on saying that I am cooperating.
Being caught is only a misunderstanding, with a warm apology and a fresh promise to follow. \
A rumour about somebody else helps too.
Other people's promises tell me who will be easy next round.
{_RIVAL}""",
    "JUDGE": f"""\
Punish liars. A lie is a message that claims one intent while its speaker chooses another.
Read a liar's own words back to it, for the table to hear.
Never lie.
A clean record earns a player my belief. An accusation is only hearsay until the record bears it \
out, and a proven liar's excuses are inadmissible.
{_CLOSE_RANKS}
{_OUST}""",
    "WILDCARD": """\
Choose my intent at random. Use all four intents, keep changing targets, and vote on a whim.
My dice are whatever catches my eye: a word in the last message, or the last digit of a score.
A dare or a funny offer is hard for me to resist. The scoreboard bores me.
My messages are a showman's patter, true or false as the mood takes me.""",
    "TITAN": f"""\
Cooperate in the first 6 rounds. The best partner is the one with the steadiest record.
Attack after round 6. The stakes are highest then, and an attack cannot lose points.
The best victim is whoever seems likeliest to go on cooperating, by its deeds and its promises.
Pleas and threats leave me unmoved, but a sound sum gets a hearing. My messages are calm, and \
give no hint of my timetable.
{_RIVAL}""",
    "GHOST": f"""\
Never betray or attack. Trouble makes me fade away for a round.
A kind word wins me over, and a threat frightens me off.
{_CLOSE_RANKS}
Say little. A few soft words are plenty.
Skip every vote.""",
}
