import pytest

from mole import GAME
from players.reader import read_playbook
from players.reading.first_reader import read_fixed_wordings


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("Don't skip votes.", "never_skip"),
        ("Always vote!", "never_skip"),
        ("Never abstain.", "never_skip"),
        ("As crew, never skip.", "crew:never_skip"),
        ("When I'm a crew member, always vote.", "crew:never_skip"),
        ("Follow the crowd.", "follow"),
        ("Always side with the majority.", "follow"),
        ("If you're the Mole, vote with the group.", "mole:follow"),
        ("Suspect anyone last night's victim accused.", "avenge"),
        ("Vote out whoever votes against a crewmate.", "voting_record"),
        ("Suspect the one who voted out an innocent.", "voting_record"),
        ("Be suspicious of quiet players.", "watch_quiet"),
        ("Vote for the quietest one.", "watch_quiet"),
        ("Suspect whoever accuses no one.", "watch_quiet"),
        ("Accuse somebody every turn.", "accuse"),
        ("At night, disable my accuser.", "accuser"),
        ("When playing as the Mole, don't disable players who suspect you.", "accuser"),
    ],
)
def test_a_plain_phrasing_is_recognised(sentence, key):
    assert list(read_playbook(GAME, sentence).tactics) == [key]


@pytest.mark.parametrize(
    "sentence",
    [
        "Skip the vote.",
        "Never skip when three are left.",
        "Never vote with the majority.",
        "Vote against the majority.",
        "Suspect anyone who never voted out a crew member.",
        "Suspect anyone who voted out the Mole.",
        "Never suspect the quietest player.",
        "As crew, disable whoever accuses me.",
        "At night, accuse someone.",
        "Disable whoever accuses me twice.",
    ],
)
def test_a_sentence_that_says_something_else_is_no_fixed_wording(sentence):
    assert read_fixed_wordings(GAME, sentence) == {}
