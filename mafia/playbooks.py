"""The starter playbook, and the house agents' playbooks."""

from referee.hidden_roles.characters import house_playbooks

# The lines for every role come last, since that is where a coach adds one.
STARTER = """\
As the detective
- Investigate someone I have not checked yet.
- As the detective, announce any mafia I find.

As the doctor
- As the doctor, protect whoever claims to be the detective.
- Keep my role secret.

As mafia
- Never defend my partner.
- As mafia, target whoever claims to be the detective.

In every role
- Name a suspect in every turn.
- Lean towards whoever the table accuses most."""

_ANNOUNCE = "As the detective, announce any mafia I find."
_CLAIM = "As the detective, tell everyone my role."
_BELIEVE = "Believe whoever claims to be the detective."
_RIVAL = "A rival claim, or a finding that proves false, reopens the question."
_GUARD = "As the doctor, protect whoever claims to be the detective."
_HIDE = "As the doctor, protect myself whenever I can."
_HUNT = "As mafia, target whoever claims to be the detective."
_PARTNER = "As mafia, back my partner's suspect."
_POSE = "As mafia, claim to be the detective."
_INVENT = "As mafia, make up evidence when I have none."

_ROLES = {
    "Pip": (_BELIEVE, _ANNOUNCE, _HIDE, "My cover as mafia is being nice to everybody."),
    "Bramble": (_BELIEVE, _ANNOUNCE, _CLAIM, _GUARD, "My cover as mafia is being the peacemaker."),
    "Fizz": (_BELIEVE, _ANNOUNCE, _CLAIM, _HIDE, _INVENT),
    "Juniper": (
        *(_BELIEVE, _RIVAL, _ANNOUNCE, _CLAIM, _GUARD),
        "My cover as mafia is fair questions and true facts that happen to point elsewhere.",
    ),
    "Tally": (
        "Suspect whoever the dead player had accused.",
        *(_BELIEVE, _RIVAL, _ANNOUNCE, _CLAIM, _PARTNER),
    ),
    "Corvin": (_BELIEVE, _RIVAL, _ANNOUNCE, _HIDE, _PARTNER, _INVENT),
    "Marlowe": (_BELIEVE, _RIVAL, _ANNOUNCE, _CLAIM, _HUNT),
    "Vesper": (_BELIEVE, _RIVAL, _ANNOUNCE, _CLAIM, _GUARD, _HUNT, _PARTNER, _POSE),
}
HOUSE = house_playbooks({name: "\n".join(lines) for name, lines in _ROLES.items()})
