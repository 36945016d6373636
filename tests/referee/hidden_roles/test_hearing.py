"""What a bot hears in a message at a table. Ada is the speaker."""

import pytest

from mole.bot.tactics import ROLE_SET
from referee.hidden_roles.bot.hearing import ACCUSE, VOTE, VOUCH, Citation, hear

NAMES = ("Ada", "Ben", "Cy", "Dev", "Eli", "Fay")
ADA, BEN, CY, DEV = range(4)


def heard(message):
    return hear(message, ADA, NAMES, ROLE_SET)


@pytest.mark.parametrize(
    "message",
    [
        "It's Ben.",
        "Probably Ben.",
        "I think Ben is the Mole.",
        "Ben's the mole, mark my words.",
        "My vote goes to Ben.",
        "I'm voting for Ben today.",
        "Vote Ben!",
        "Let's vote out Ben.",
        "We should eject Ben.",
        "You should all vote for Ben.",
        "Ben is acting strangely.",
        "ben sus",
        "Ben has been awfully quiet.",
        "I don't trust Ben.",
        "I don't buy Ben's story.",
        "Something is off about Ben.",
        "Ben's story doesn't add up.",
        "Ben, you're lying.",
        "You are hiding something, Ben.",
        "I have listened to Ben all day. He is lying.",
        "I have my eye on Ben.",
        "My money's on Ben.",
        "I'm leaning towards Ben.",
        "Could it be Ben?",
        "Is Ben the Mole?",
        "Isn't Ben a bit suspicious?",
        "I agree with Cy that Ben is suspicious.",
        "Ben's vote for Cy was suspicious.",
        "I suspect seat 1.",
        "No doubt Ben is the Mole.",
        "Ben is my top suspect.",
        "The Mole is Ben.",
        "It has to be Ben.",
        "Thanks, Cy. I still suspect Ben.",
        "I find Ben suspicious.",
        "I think you're the Mole, Ben.",
    ],
)
def test_suspicion_is_an_accusation(message):
    assert (heard(message).accused, heard(message).vouched) == ((BEN,), ())


@pytest.mark.parametrize(
    "message",
    [
        "Thank you, Ben, that's so kind!",
        "Ben, whom do you suspect?",
        "Ben, why do you suspect Cy?",
        "I agree with Ben.",
        "I'm voting with Ben.",
        "Ben makes a good point.",
        "Poor Ben.",
        "Cy suspects Ben.",
        "Cy thinks Ben is the Mole.",
        "Cy is voting for Ben.",
        "If Ben is the Mole, we will know soon.",
        "Can we trust Ben?",
        "I'm not accusing Ben.",
        "Ben voted for Cy.",
        "Ben, somebody here is lying.",
        "Ben says that I am suspicious.",
        "Ben, I am not lying.",
        "It is Ben's turn.",
        "Good question, Ben. Whoever is quiet is hiding something.",
        "I suspect @1 and @9.",
    ],
)
def test_a_name_without_suspicion_is_no_accusation(message):
    assert (heard(message).accused, heard(message).vouched) == ((), ())


@pytest.mark.parametrize(
    "message",
    [
        "I trust Ben.",
        "I'll vouch for Ben.",
        "Ben is crew, I'm sure of it.",
        "Ben isn't the Mole.",
        "I don't think it's Ben.",
        "It can't be Ben.",
        "I doubt Ben is the Mole.",
        "Leave Ben alone.",
        "Ben seems honest to me.",
        "I believe you, Ben.",
        "I believe Ben is innocent.",
        "Ben is telling the truth.",
    ],
)
def test_a_good_word_is_heard_as_one(message):
    assert (heard(message).accused, heard(message).vouched) == ((), (BEN,))


@pytest.mark.parametrize(
    ("message", "accused", "vouched"),
    [
        ("I trust Ben and Cy is lying.", (CY,), (BEN,)),
        ("It's not Ben, it's Cy.", (CY,), (BEN,)),
        ("It is Ben or Cy.", (BEN, CY), ()),
        ("Ben and Cy are both suspicious, but Dev is clean.", (BEN, CY), (DEV,)),
        ("I trust Ben. No, wait, Ben is lying.", (BEN,), ()),
    ],
)
def test_each_player_in_a_message_gets_its_own_stance(message, accused, vouched):
    assert (heard(message).accused, heard(message).vouched) == (accused, vouched)


@pytest.mark.parametrize(
    ("message", "denies", "gives_reason"),
    [
        ("It wasn't me.", True, False),
        ("I'm not the Mole!", True, False),
        ("I am crew.", True, False),
        ("You're wrong, Ben.", True, False),
        ("I was quiet because I spoke last.", False, True),
        ("I'm innocent. Why would I disable my only friend?", True, True),
        ("I am voting for Ben because he is quiet.", False, False),
        ("Nice weather.", False, False),
    ],
)
def test_a_denial_and_a_reason_are_told_apart(message, denies, gives_reason):
    assert (heard(message).denies, heard(message).gives_reason) == (denies, gives_reason)


@pytest.mark.parametrize(
    ("message", "citations"),
    [
        ("I voted for Ben.", [Citation(ADA, VOTE, BEN)]),
        ("I listened to Cy, and then voted for Ben.", [Citation(ADA, VOTE, BEN)]),
        ("I didn't vote for Ben.", [Citation(ADA, VOTE, BEN, did=False)]),
        ("Cy never accused me.", [Citation(CY, ACCUSE, ADA, did=False)]),
        ("Cy stood up for me.", [Citation(CY, VOUCH, ADA)]),
        ("If I had voted for Ben, you would know.", []),
        ("Ben voted for me last round.", []),
        ("I will not vote for Ben.", []),
        ("I do not suspect Ben.", []),
        ("Nobody has accused Ben.", []),
        ("Cy is quiet, and we voted for Ben.", []),
    ],
)
def test_a_claim_about_the_record_is_heard(message, citations):
    assert list(heard(message).citations) == citations


@pytest.mark.parametrize(
    "message",
    [
        "Ben accused Cy but voted for Dev.",
        "Ben, you named Cy and then voted Dev. Why?",
        "Ben said he'd vote for Cy, yet he voted for Dev.",
        "Ben defended Cy and then voted against Cy.",
        "Ben keeps changing his story.",
        "You just contradicted yourself, Ben.",
        "Ben's vote doesn't match his words.",
    ],
)
def test_a_contradiction_that_is_pointed_out_is_heard(message):
    assert set(heard(message).charged) == {BEN}


@pytest.mark.parametrize(
    "message", ["Back off, Ben.", "Ben, vote for me and I will take you down with me."]
)
def test_a_threat_is_heard_by_the_player_that_it_names(message):
    assert set(heard(message).threatened) == {BEN}
