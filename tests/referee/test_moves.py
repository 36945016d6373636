import pytest

from referee.asks import Ask, Counts, Target
from referee.moves import IllegalMove, Move, parse

TALK = Ask({"speak": None}, talk=True)
VOTE = Ask({"vote": Target((1, 2)), "skip": None})


def speak(**words):
    return parse(TALK, {"action": "speak", **words})


def test_a_message_is_cut_at_500_characters_and_a_thought_at_1000():
    move = speak(say="é" * 501, think="é" * 1001)
    assert (move.say, move.think) == ("é" * 500, "é" * 1000)


def test_a_message_is_dropped_where_there_is_no_talk_but_a_thought_is_kept():
    assert parse(VOTE, {"action": "skip", "say": "psst", "think": "hm"}) == Move("skip", think="hm")


def test_nuls_escapes_and_half_surrogates_are_cleaned_from_words():
    move = speak(say="a\x00b\ud83dc\x1b 🎩", think="\udc00d")
    assert (move.say, move.think) == ("abc 🎩", "d")


@pytest.mark.parametrize("text", ["<script>", "{{ 7*7 }}", "{0}", "two\nlines"])
def test_a_message_is_kept_as_typed(text):
    assert speak(say=text).say == text


@pytest.mark.parametrize("field", ["say", "think"])
def test_words_must_be_text(field):
    with pytest.raises(IllegalMove, match=f'"{field}" must be text'):
        speak(**{field: ["hello"]})


@pytest.mark.parametrize(
    "raw",
    [
        "I vote for seat 1",
        [{"action": "vote", "target": 1}],
        {"say": "I vote for seat 1"},
        {"action": "vote", "say": "seat 1"},
        {"action": "vote", "target": [1, 2]},
        {"action": "vote", "target": "1 or 2"},
    ],
)
def test_no_move_is_guessed_from_prose_or_from_two_targets(raw):
    with pytest.raises(IllegalMove):
        parse(VOTE, raw)


@pytest.mark.parametrize("target", [0, True, "1", 1.5, float("nan"), float("inf")])
def test_a_bad_target_is_refused_with_the_legal_ones(target):
    with pytest.raises(IllegalMove, match="seat numbers: 1, 2"):
        parse(VOTE, {"action": "vote", "target": target})


def test_a_whole_number_written_with_a_point_is_stored_without_it():
    ask = Ask({"take": Counts("keep", (2, 2))})
    assert repr(parse(ask, {"action": "take", "keep": [2.0, 0]})["keep"]) == "[2, 0]"
    assert repr(parse(VOTE, {"action": "vote", "target": 2.0})["target"]) == "2"


def test_fields_that_the_action_does_not_need_are_ignored():
    assert parse(VOTE, {"action": "skip", "target": 1, "mood": "sly"}) == Move("skip")
