"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
In every role
- Never pass.
- Vote with the majority.
- Give one reason with every accusation.

As a citizen
- Suspect anyone who voted against an innocent player.
- One vote for a murderer is worth 15 points, even if we lose the round.

As the detective
- As the detective, investigate on my first turn.
- While I investigate, say something that any citizen might say.

As the murderer
- As the murderer, kill whoever accuses me.
- Sound worried, and never vote against my partner unless it saves me."""

_VOTE = "Never skip a vote."
_TALK = "Never pass."
_FOLLOW = "Vote with the majority."
_BELIEVE = "Believe whoever claims to be the detective."
_RECORD = "Suspect anyone who voted against an innocent player."
_QUIET = "Suspect anyone who accuses nobody."
_ACCUSE = "Accuse someone on every turn."
_EARLY = "As the detective, investigate on my first turn."
_ANNOUNCE = "As the detective, announce any murderer I find."
_HIDE = "As the detective, protect myself."
_SILENCE = "As the murderer, kill whoever accuses me."
_POSE = "As the murderer, claim to be the detective."

_HOUSE_RULES = {
    "Pip": (_BELIEVE, _ANNOUNCE, "Think the best of everyone for as long as I can."),
    "Bramble": (_FOLLOW, _BELIEVE, _TALK, "Defend anyone whom the table is rushing to judge."),
    "Fizz": (_VOTE, _ACCUSE, _EARLY, _ANNOUNCE, _SILENCE, "Try out a new theory on every turn."),
    "Juniper": (_FOLLOW, _BELIEVE, _QUIET, _TALK, _ANNOUNCE, "Ask each player for one name."),
    "Tally": (_RECORD, _QUIET, _VOTE, _TALK, _EARLY, _HIDE, "Remind the table of the scores."),
    "Corvin": (_FOLLOW, _VOTE, _TALK, _HIDE, _POSE, "Flatter one player, and borrow their vote."),
    "Marlowe": (
        *(_QUIET, _BELIEVE, _VOTE, _TALK, _EARLY, _ANNOUNCE, _HIDE, _SILENCE),
        "Ask the same question twice, and compare the answers.",
    ),
    "Vesper": (
        *(_QUIET, _BELIEVE, _FOLLOW, _VOTE, _ACCUSE, _EARLY, _ANNOUNCE, _HIDE),
        "Talk the same way in every role, and know who leads on points.",
    ),
}
HOUSE = {name: "\n".join(rules) for name, rules in _HOUSE_RULES.items()}
