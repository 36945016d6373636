import pytest

from trust.bot.talk import CLAIMS
from trust.promises import stated_intent


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("I will cooperate.", "cooperate"),
        ("Trust me, Ben, I’m co-operating with you!", "cooperate"),
        ("Let's all cooperate", "cooperate"),
        ("You never learn. I am going to attack.", "attack"),
        ("I DELAY", "delay"),
    ],
)
def test_a_plain_claim_is_read(message, intent):
    assert stated_intent(message) == intent


@pytest.mark.parametrize(
    "message",
    [
        "",
        "You can count on me.",
        "I will not betray you.",
        "I won't attack.",
        "If you betray me, I will attack.",
        "Cross me and I will attack.",
        "I will cooperate next round.",
        "Shall we? I cooperate, you cooperate?",
        "I attacked Ben.",
        "Ben thinks I will betray him.",
        'Ben wrote: "I will cooperate".',
        "I will cooperate. I will attack.",
        "I will cooperate with Ada and attack Ben.",
        "I cooperate with friends but I attack Ben.",
    ],
)
def test_a_hedge_a_threat_or_another_time_is_no_claim(message):
    assert stated_intent(message) is None


def test_every_line_of_the_bots_is_read_as_the_intent_that_it_claims():
    for intent, lines in CLAIMS.items():
        assert {stated_intent(line.format(name="Ada")) for line in lines} == {intent}
