"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
As town
- Name a suspect in every turn.
- Vote with the majority.
- Watch for two players who never accuse each other.

As the detective
- Investigate someone new each night.
- As the detective, announce any mafia I find.

As the doctor
- As the doctor, protect whoever claims to be the detective.
- Keep my role to myself unless I am about to be ejected.

As mafia
- Talk like a citizen, and do not rush to defend my partner.
- As mafia, target whoever claims to be the detective."""

_VOTE = "Never skip a vote."
_FOLLOW = "Vote with the majority."
_ACCUSE = "Name a suspect in every turn."
_QUIET = "Suspect the quietest player."
_AVENGE = "Suspect whoever the dead player had accused."
_RECORD = "Suspect anyone who voted out a town member."
_ANNOUNCE = "As the detective, announce any mafia I find."
_CLAIM = "As the detective, tell everyone my role."
_BELIEVE = "Believe whoever claims to be the detective."
_GUARD = "As the doctor, protect whoever claims to be the detective."
_HIDE = "As the doctor, protect myself whenever I can."
_HUNT = "As mafia, target whoever claims to be the detective."
_PARTNER = "As mafia, vote with my partner."
_POSE = "As mafia, claim to be the detective."

_HOUSE_RULES = {
    "Pip": (_HIDE, _ANNOUNCE, _BELIEVE, "Trust people until there is proof."),
    "Bramble": (
        *(_FOLLOW, _BELIEVE, _ANNOUNCE, _CLAIM, _GUARD),
        "Stand up for anyone accused without a reason.",
    ),
    "Fizz": (_VOTE, _ACCUSE, _ANNOUNCE, _CLAIM, _BELIEVE, _HIDE, "Float a new theory every turn."),
    "Juniper": (
        *(_FOLLOW, _QUIET, _BELIEVE, _ANNOUNCE, _CLAIM, _GUARD, _VOTE),
        "Ask each player for its role.",
    ),
    "Tally": (
        *(_RECORD, _AVENGE, _QUIET, _BELIEVE, _ANNOUNCE, _CLAIM, _PARTNER, _VOTE),
        "Count the votes aloud.",
    ),
    "Corvin": (
        *(_FOLLOW, _ACCUSE, _ANNOUNCE, _BELIEVE, _PARTNER, _HIDE, _VOTE),
        "Flatter whoever is undecided.",
    ),
    "Marlowe": (
        *(_QUIET, _ACCUSE, _ANNOUNCE, _CLAIM, _BELIEVE, _HUNT, _VOTE),
        "Press one player until the story changes.",
    ),
    "Vesper": (
        *(_QUIET, _FOLLOW, _ACCUSE, _ANNOUNCE, _CLAIM, _BELIEVE),
        *(_GUARD, _HUNT, _PARTNER, _POSE, _VOTE),
        "Settle on one name by the third turn, and bring two others along.",
    ),
}
HOUSE = {name: "\n".join(rules) for name, rules in _HOUSE_RULES.items()}
