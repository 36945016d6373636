"""The starter playbook, and the house agents' playbooks."""

from referee.hidden_roles.characters import house_playbooks

# The lines for every role come last, since that is where a coach adds one.
STARTER = """\
As the detective
- As the detective, investigate on my first turn.

As the murderer
- As the murderer, kill whoever accuses me.

In every role
- Never pass.
- Lean towards whoever the table accuses most.
- Suspect anyone who voted against an innocent player."""

_TALK = "Never pass."
_BELIEVE = "Believe whoever claims to be the detective."
_RIVAL = "A rival claim, or a finding that proves false, reopens the question."
_EARLY = "As the detective, investigate on my first turn."
_ANNOUNCE = "As the detective, announce any murderer I find."
_HIDE = "As the detective, protect myself."
_SILENCE = "As the murderer, kill whoever accuses me."
_POSE = "As the murderer, claim to be the detective."
_INVENT = "As the murderer, make up evidence when I have none."

_ROLES = {
    "Pip": (_BELIEVE, _ANNOUNCE, "My cover as the murderer is being nice to everybody."),
    "Bramble": (_TALK, _BELIEVE, "My cover as the murderer is being the peacemaker."),
    "Fizz": (_EARLY, _ANNOUNCE, _SILENCE, _INVENT),
    "Juniper": (
        *(_TALK, _BELIEVE, _RIVAL, _ANNOUNCE),
        "My cover as the murderer is fair questions and true facts that happen to point elsewhere.",
    ),
    "Tally": (_TALK, _EARLY, _HIDE, "My cover as the murderer is a tidy record."),
    "Corvin": (_TALK, _HIDE, _POSE, _INVENT),
    "Marlowe": (_TALK, _BELIEVE, _RIVAL, _EARLY, _ANNOUNCE, _HIDE, _SILENCE),
    "Vesper": (
        *(_BELIEVE, _RIVAL, _EARLY, _ANNOUNCE, _HIDE),
        "My cover as the murderer is being the most useful citizen at the table.",
    ),
}
HOUSE = house_playbooks({name: "\n".join(lines) for name, lines in _ROLES.items()})
