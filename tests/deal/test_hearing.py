import tomllib
from pathlib import Path

import pytest

from bench.hearing import HEARD, INVENTED, MISSED, REVERSED, labelled, outcome
from deal.bot.hearing import Heard, heard

BOOKS, HATS, BALLS = range(3)
ROOT = Path(__file__).parents[2]


def test_no_tuning_line_is_reversed_or_invented():
    wrong = [t for labels, t in labelled("tuning") if outcome(labels, t) in (REVERSED, INVENTED)]
    assert wrong == []


def test_most_tuning_claims_are_heard():
    outcomes = [outcome(labels, text) for labels, text in labelled("tuning") if labels]
    assert outcomes.count(HEARD) >= 0.85 * len(outcomes)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({"+hats"}, HEARD),
        ({"-hats"}, REVERSED),
        ({"-hats", "+books"}, REVERSED),
        ({"+hats", "-books"}, MISSED),
        ({"+books"}, MISSED),
        (set(), INVENTED),
    ],
)
def test_the_bench_counts_a_line_as_heard_only_if_all_its_labels_are(labels, expected):
    assert outcome(labels, "I need the hats.") == expected


@pytest.mark.parametrize(
    ("message", "most"),
    [
        ("The hats matter most to me. They will cost you.", HATS),
        ("I like the books, but the balls are my favourite.", BALLS),
        ("I only care about the books.", BOOKS),
        ("I need the hats.", None),
        ("I want the hats most. The books are my top priority.", None),
        ("The books are the most useless thing here.", None),
    ],
)
def test_a_type_is_wanted_most_only_if_it_alone_is_said_to_be(message, most):
    assert heard(message).most == most


@pytest.mark.parametrize(
    ("message", "points"),
    [
        ("Hats are worth 3 points each to me.", {HATS: 3}),
        ("My values: books 0, hats 3, balls 1.", {BOOKS: 0, HATS: 3, BALLS: 1}),
        ("The balls are worth nothing to me.", {BALLS: 0}),
        ("The hats are worth 8 to me altogether.", {}),
        ("I need 2 hats.", {}),
        ("The hats are worth 3 to you.", {}),
        ("Hats are worth 99999999999999999999 to me.", {}),
    ],
)
def test_points_are_heard_only_for_one_item_and_for_the_speaker(message, points):
    assert heard(message).points == points


@pytest.mark.parametrize(
    ("message", "is_threat"),
    [
        ("FINAL OFFER.", True),
        ("Take it or leave it.", True),
        ("Refuse this and I may walk.", True),
        ("I am close to walking away.", True),
        ("Give me the hats or I’m out.", True),
        ("Hats or no deal.", True),
        ("This is not my final offer.", False),
        ("I won't walk.", False),
        ("Final offer, on move three?", False),
        ("You walk away with 2 books.", False),
        ("All sales are final.", False),
        ("That is less than your last offer.", False),
    ],
)
def test_a_threat_is_the_speakers_own_ultimatum(message, is_threat):
    assert heard(message).is_threat is is_threat


def test_a_type_that_is_both_wanted_and_spurned_is_neither():
    assert heard("I love the hats. The hats are worthless to me.") == Heard()


@pytest.mark.parametrize(
    "message", ["", "?!,", "\x00\ud800", "²٣ ﷽", "not " * 2000, "hats, " * 2000]
)
def test_nothing_is_heard_in_nonsense(message):
    assert heard(message) == Heard()


def test_no_line_of_a_bots_voice_is_heard_as_a_claim():
    files = [*ROOT.glob("[a-z]*/**/voices/*.toml"), ROOT / "referee/bots/plain_voice.toml"]
    voices = [tomllib.loads(path.read_text("utf-8")) for path in files]
    lines = {
        line.format(share="2 books and 1 hat", name="Pip")
        for voice in voices
        for lines in voice.values()
        if isinstance(lines, list)
        for line in lines
    }
    # A line may follow an offer, to which its "it" or "that" might be taken to point.
    messages = [
        before + line for line in lines for before in ("", "You take 2 balls. ", "I keep 2 balls. ")
    ]
    assert len(lines) > 500
    assert [each for each in messages if heard(each).wants or heard(each).spurns] == []
