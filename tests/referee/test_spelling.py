"""What the bots hear in messages typed as in a chat. Ada is the speaker."""

import pytest

from deal.bot.hearing import heard
from mafia.bot.tactics import ROLE_SET
from referee.hidden_roles.bot.hearing import hear
from referee.spelling import respelled
from trust.promises import stated_intent

NAMES = ("Ada", "Pip", "Juniper")
PIP, JUNIPER = 1, 2
BOOKS, HATS = 0, 1


def at_table(message):
    return hear(message, 0, NAMES, ROLE_SET)


@pytest.mark.parametrize("message", ["no ill will", "worth its weight", "the id on the card"])
def test_a_real_word_is_not_taken_for_a_short_form(message):
    assert respelled(message) == message


@pytest.mark.parametrize(
    ("message", "accused", "vouched"),
    [
        ("its pip", [PIP], []),
        ("pips sus", [PIP], []),
        ("i dont trust pip", [PIP], []),
        ("no no no pip is mafia", [PIP], []),
        ("wasnt me it was pip", [PIP], []),
        ("it cant be pip", [], [PIP]),
        ("no way its pip", [], [PIP]),
        ("i dont think pip is mafia", [], [PIP]),
        ("stop voting pip hes town", [], [PIP]),
        ("its not pip its juniper", [JUNIPER], [PIP]),
        ("dont vote pip vote juniper", [JUNIPER], []),
        ("why did u vote pip", [], []),
    ],
)
def test_a_table_hears_whom_a_typed_message_is_for_and_against(message, accused, vouched):
    assert at_table(message)[:2] == (tuple(accused), tuple(vouched))


def test_a_negative_that_may_belong_to_another_clause_reverses_nothing():
    assert at_table("im not joking pip is mafia").vouched == ()


@pytest.mark.parametrize(
    ("message", "is_claim"),
    [
        ("im the detective and juniper is mafia", True),
        ("Listen, I'm a detective.", True),
        ("pip is lying im the real cop", True),
        ("im not the detective", False),
        ("If I am the detective, why am I alive?", False),
        ("pip said im the detective", False),
        ("I'm the detective?", False),
    ],
)
def test_only_the_speakers_own_word_is_a_claim_to_be_the_detective(message, is_claim):
    assert at_table(message).is_claim == is_claim


@pytest.mark.parametrize(
    ("message", "wants", "spurns"),
    [
        ("i rly need the hats", {HATS}, set()),
        ("no good i want the hats", {HATS}, set()),
        ("i dnt need hats", set(), {HATS}),
        ("i dont want books i want hats", {HATS}, {BOOKS}),
        ("do u want the hats", set(), set()),
    ],
)
def test_deal_hears_a_typed_claim(message, wants, spurns):
    assert (heard(message).wants, heard(message).spurns) == (wants, spurns)


def test_deal_hears_a_typed_threat_but_not_a_question_about_one():
    assert heard("accept or ill walk").is_threat
    assert not heard("is that ur final offer").is_threat


def test_trust_hears_a_typed_promise_but_not_its_denial():
    assert stated_intent("im gonna coop") == "cooperate"
    assert stated_intent("im not gonna attack") is None
