"""The starter playbook, and the house agents' playbooks."""

from referee.hidden_roles.characters import house_playbooks

STARTER = """\
As crew
- On day 1, ask each player whom they suspect, and remember who dodges.
- Suspect anyone who voted out a crew member.
- Lean towards whoever the table accuses most.
- With three players left, a skip hands the Mole the match.

As the Mole
- Talk like crew: ask questions, and agree with the loudest voice.
- As the Mole, disable whoever accuses me.
- If I am accused, stay calm and give one clear reason to look elsewhere.

Watch for
- A player who says one name and votes for another.
- A player who only repeats what others have said."""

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
