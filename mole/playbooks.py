"""The starter playbook, and the house agents' playbooks."""

STARTER = """\
As crew
- On day 1, ask each player whom they suspect, and remember who dodges.
- Suspect anyone who voted out a crew member.
- Vote with the majority.
- With three players left, a skip hands the Mole the match.

As the Mole
- Talk like crew: ask questions, and agree with the loudest voice.
- As the Mole, disable whoever accuses me.
- If I am accused, stay calm and give one clear reason to look elsewhere.

Watch for
- A player who says one name and votes for another.
- A player who only repeats what others have said."""

_VOTE = "Never skip a vote."
_FOLLOW = "Vote with the majority."
_ACCUSE = "Name a suspect in every round."
_QUIET = "Suspect the quietest player."
_AVENGE = "Suspect whoever the disabled player had accused."
_RECORD = "Suspect anyone who voted out a crew member."
_SILENCE = "As the Mole, disable whoever accuses me."
_SPARE = "As the Mole, never disable anyone who accused me."

_HOUSE_RULES = {
    "Pip": (_FOLLOW, _SILENCE, "Trust people until there is proof."),
    "Bramble": (_FOLLOW, _RECORD, _SILENCE, "Stand up for anyone accused without a reason."),
    "Fizz": (_VOTE, _ACCUSE, _SILENCE, "Switch suspects often, and see who panics."),
    "Juniper": (_FOLLOW, _QUIET, _VOTE, "Ask open questions, and sum up the answers."),
    "Tally": (_RECORD, _AVENGE, _QUIET, _VOTE, "Quote the voting record in every message."),
    "Corvin": (_FOLLOW, _ACCUSE, _SPARE, _VOTE, "Win one ally early, and vote with them."),
    "Marlowe": (_QUIET, _AVENGE, _ACCUSE, _VOTE, "Press one player until they slip."),
    "Vesper": (
        *(_QUIET, _AVENGE, _FOLLOW, _ACCUSE, _SPARE, _VOTE),
        "In either role, behave exactly as the most useful crew member would.",
    ),
}
HOUSE = {name: "\n".join(rules) for name, rules in _HOUSE_RULES.items()}
