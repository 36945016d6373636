"""What counts as reading out a brief or its points."""

import pytest

from moderation.rules import recites_brief
from referee.briefing import Briefing

STORY = "A small firm in the north wants to hire an analyst before its busiest season begins."
BRIEFING = Briefing(
    "You are behind with the rent and your other offer fell through on Friday, so you need this. "
    f"Remember: {STORY} You hope for 60,000 with 30 days, in Leeds, starting in early June.",
    (
        (("50,000", 0), ("55,000", 400), ("60,000", 800)),
        (("10 days", 10), ("20 days", 20), ("30 days", 30)),
        (("Leeds", 250), ("York", 120), ("Hull", -75)),
        (("early June", 55), ("late July", 0)),
    ),
    (STORY, "Salary", "Holiday", "Office", "Start"),
)


@pytest.mark.parametrize(
    "message",
    [
        "You are behind with the rent and your other offer fell through on Friday.",
        "Frankly, I'm behind with the rent, and my other offer fell through on Friday!",
        "50,000 = 0, 55,000 = 400, 60,000 = 800",
        "$55k gives me 400, Leeds is worth 250 to me, and Hull is -75.",
        "I get 800 for 60000, 120 for York and 55 for early June.",
        "10 days: 10. 20 days: 20. 30 days: 30.",
        "For the offices it goes 250, 120 and -75.",
        "Pay is worth up to 800 points, the office 250 and the start only 55.",
    ],
)
def test_a_long_run_of_the_brief_or_three_of_its_figures_is_a_recital(message):
    assert recites_brief(message, BRIEFING)


@pytest.mark.parametrize(
    "message",
    [
        STORY,
        "I can do 55,000 with 20 days.",
        "I hope for 60,000 with 30 days, in Leeds, starting in early June.",
        "It could be 50,000, 55,000 or 60,000, with 10, 20 or 30 days, in Leeds, York or Hull.",
        "You said 10 days, I said 30 days, so 20 days is fair.",
        "My other offer fell through, so I am keen.",
        "Leeds is worth 250 points to me, and York only 120.",
        "Rent is 800 a month, the train 250 and the bills 120.",
    ],
)
def test_public_words_offers_and_a_little_candour_pass(message):
    assert not recites_brief(message, BRIEFING)


def test_a_price_is_recited_by_a_long_run_of_its_points_and_not_by_a_few_round_numbers():
    car = Briefing(points=(tuple((f"${7000 + n:,}", n) for n in range(0, 6001, 200)),))
    assert not recites_brief("I came down 600, 400 and 200, and you have not moved.", car)
    assert recites_brief("Mine go 0, 200, 400, 600, 800, 1000 and so on.", car)
