"""The starter playbook, and the house agents' playbooks."""

from mole.rules import CREW, MOLE
from referee.hidden_roles.characters import house_playbooks
from referee.lessons import Lesson

# The lines for every role come last, since that is where a coach adds one.
STARTER = """\
As the Mole
- As the Mole, disable whoever accuses me.

In either role
- Ask the others whom they suspect.
- Lean towards whoever the table accuses most.
- If I am accused, stay calm and give one clear reason to look elsewhere.
- Suspect anyone who voted out a crew member."""

_ACCUSE_BACK = "As the Mole, accuse whoever accuses me."

PATH = (
    Lesson(
        "Corvin",
        "Corvin lies well, and so may others. As crew, check what you are told, and speak up.",
        hint=(
            "As crew, judge by the record, not by words.",
            "As crew, name a suspect in every round.",
        ),
        role=CREW,
        setups=((3, 10, 26), (11, 54, 70), (66, 79, 93)),
    ),
    Lesson(
        "Fizz",
        "Fizz goes with the latest accusation. As the Mole, have the last word.",
        hint=(_ACCUSE_BACK,),
        role=MOLE,
        setups=((22, 47, 62), (135, 153, 363), (438, 444, 502)),
    ),
    Lesson(
        "Tally",
        "Tally remembers who voted against the crew. As the Mole, keep your record clean.",
        hint=("As the Mole, skip the vote on day 1.",),
        role=MOLE,
        setups=((119, 135, 184), (338, 351, 354), (429, 455, 507)),
    ),
    Lesson(
        "Marlowe",
        "Marlowe suspects whoever accuses nobody. As the Mole, do not be that player.",
        hint=("As the Mole, name a suspect in every round.",),
        replaces=(_ACCUSE_BACK,),
        role=MOLE,
        setups=((58, 61, 98), (128, 153, 190), (201, 326, 338)),
    ),
)

HOUSE = house_playbooks(
    {
        "Pip": "As the Mole, disable whoever accuses me. Lying makes me nervous, so my cover is "
        "being nice to everybody.",
        "Bramble": "Suspect anyone who voted out a crew member.\n"
        "As the Mole, disable whoever accuses me. My cover is being the peacemaker.",
        "Fizz": "As the Mole, disable whoever accuses me. "
        "As the Mole, make up evidence when I have none.",
        "Juniper": "My cover as the Mole is fair questions and true facts that happen to point "
        "elsewhere. My role is the one thing that I will lie about.",
        "Tally": "Suspect whoever the disabled player had accused.\n"
        "My cover as the Mole is a tidy record, with every vote matching what I said.",
        "Corvin": "As the Mole, make up evidence when I have none. "
        "As the Mole, never disable anyone who accused me. That would be far too obvious.",
        "Marlowe": "Suspect whoever the disabled player had accused.\n"
        "My cover as the Mole is running the investigation, and getting it slightly wrong.",
        "Vesper": "Suspect whoever the disabled player had accused.\n"
        "As the Mole, never disable anyone who accused me. My cover is being the most useful "
        "member of the crew.",
    }
)
