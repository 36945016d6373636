"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
Rounds
- Start by cooperating, and find one partner who cooperates back.
- Answer like with like.
- Attack after round 9.
- My intent also counts against everyone who targets me, so think about who will.

Talk
- A message is heard after the round, so use it to set up the next one.
- Never lie.

Votes
- Vote for whoever has come after me most often.
- Second place is the dangerous one: only the top score is safe from the vote."""

_OUST = "Vote for the player who attacks most."
# If peaceful players all back one of their own, it overtakes an attacker, who loses immunity.
_CLOSE_RANKS = (
    "Never cooperate with the player who attacks most.",
    "Never cooperate with the player who betrays most.",
    "Target the leader.",
)

_HOUSE_RULES = {
    "WARDEN": (
        "Answer like with like.",
        "Never lie.",
        "Open by cooperating, and forgive a player as soon as it cooperates again.",
        *_CLOSE_RANKS,
        _OUST,
    ),
    "SNAKE": (
        "In rounds 1 to 5, cooperate every time and make friends.",
        "Betray after round 5.",
        "Target the most trusting player, and go on saying that I am cooperating.",
        "Vote for my strongest rival.",
    ),
    "JUDGE": (
        "Punish liars.",
        "Never lie.",
        "Read a liar's own words back to it, for the table to hear.",
        *_CLOSE_RANKS,
        _OUST,
    ),
    "WILDCARD": (
        "Choose my intent at random.",
        "Use all four intents, keep changing targets, and vote on a whim.",
    ),
    "TITAN": (
        "Cooperate in the first 6 rounds.",
        "Attack after round 6.",
        "The stakes are highest then, and an attack cannot lose points.",
        "Vote for my strongest rival.",
    ),
    "GHOST": (
        "Never betray or attack.",
        *_CLOSE_RANKS,
        "Say little.",
        "Skip every vote.",
    ),
}
HOUSE = {name: "\n".join(rules) for name, rules in _HOUSE_RULES.items()}
