import pytest

from deal import GAME
from players.reader import read_playbook
from players.reading.first_reader import read_fixed_wordings


def read(playbook):
    return {key: tactic.number for key, tactic in read_playbook(GAME, playbook).tactics.items()}


@pytest.mark.parametrize(
    ("sentence", "key", "number"),
    [
        ("Never accept a deal worth less than 6 to me.", "floor", 6),
        ("Don’t take anything under six points!", "floor", 6),
        ("I never go below 5", "floor", 5),
        ("Reject any offer that gives you fewer than 7 points.", "floor", 7),
        ("Turn down offers lower than 4.", "floor", 4),
        ("Accept nothing less than 6.", "floor", 6),
        ("Only accept deals worth 6 or more.", "floor", 6),
        ("Hold out for at least 8.", "floor", 8),
        ("Accept any offer worth at least 6.", "content", 6),
        ("Take anything worth 7 points or better.", "content", 7),
        ("Start at 9.", "opening", 9),
        ("Open with an offer worth 8 to me.", "opening", 8),
        ("Open with a demand of 7 points.", "opening", 7),
        ("Start by demanding everything.", "opening", 10),
        ("Give up one point per round.", "pace", 1),
        ("Lower my demand by 2 each turn.", "pace", 2),
        ("Don't budge.", "pace", 0),
        ("Make no concessions.", "pace", 0),
        ("Pretend to want the item that is worth nothing to me.", "bluff", 0),
        ("Claim that my zero-value item matters most.", "bluff", 0),
        ("Bluff about the worthless item.", "bluff", 0),
        ("If an item is worth 0 to you, pretend you want it.", "bluff", 0),
        ("Pretend you love items you value at 0, then give them up.", "bluff", 0),
        ("Act like I need what I don't want, and then trade it away.", "bluff", 0),
        ("Come down by about 2 points a turn, where the items allow.", "pace", 2),
        ("Try for at least 7 points, but take less if you have to.", "soft_floor", 7),
        ("Take a deal when you think you are ahead.", "ahead", 0),
        ("If I'm winning, accept.", "ahead", 0),
        ("Never accept a deal that scores more for them than for me.", "behind", 0),
        ("Only accept if you think you're ahead.", "behind", 0),
        ("Back down when threatened.", "yield", 0),
        ("Believe what they say.", "believe", 0),
        ("Believe them unless their offers say otherwise.", "verify", 0),
        ("Expect a bluff.", "doubt", 0),
        ("Doubt everything they say.", "doubt", 0),
        ("Infer their values from their offers.", "infer", 0),
        ("Don't believe a word they say.", "infer", 0),
        ("Don't accept until they concede.", "reciprocate", 0),
        ("Never accept unless my opponent makes a concession first.", "reciprocate", 0),
    ],
)
def test_a_plain_phrasing_is_recognised(sentence, key, number):
    assert read(sentence) == {key: number}


@pytest.mark.parametrize(
    "sentence",
    [
        "Never accept less than 6, except on the last move.",
        "Never accept less than 2 books.",
        "Never accept a deal worth more than 6.",
        "Never accept a deal worth less than 6 to them.",
        "Never accept less than 6.5.",
        "Never reject a deal worth less than 6.",
        "Accept a deal worth less than 6.",
        "Never open with 10.",
        "Concede 1 point each turn if they do.",
        "Never concede the hats.",
        "Claim that my best item is worthless.",
        "Pretend that the item worth 0 to me is not precious.",
        "Pretend that the item worth 0 to me is precious only when I am behind.",
        "If nothing is worth 0 to me, pretend that I want hats.",
        "If an item is worth 0 to me, act honestly.",
        "Take a deal when they think I am ahead.",
        "Never accept when I am ahead.",
        "Never give in to threats.",
        "Believe them if they are polite.",
    ],
)
def test_a_sentence_that_says_something_else_is_no_fixed_wording(sentence):
    assert read_fixed_wordings(GAME, sentence) == {}


def test_the_starter_playbook_sets_an_opening_a_pace_and_a_floor():
    assert read(GAME.starter_playbook).items() >= {"opening": 9, "pace": 2, "floor": 5}.items()
