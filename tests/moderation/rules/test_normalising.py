import pytest

from moderation.rules.normalising import normalise


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Caf\u00e9 cafe\u0301", "Cafe cafe"),
        ("\uff28\U0001d422", "Hi"),
        ("\u0406\u0441\u0435", "Ice"),
        ("a\u200b\u00ad\u3164\0\ud800b", "ab"),
        ("\u0663\uff14", "34"),
        ("a\u00a0b\u2028c", "a b\nc"),
        ("\u201cit\u2019s\u201d", '"it\'s"'),
    ],
)
def test_text_is_read_as_it_looks(typed: str, read: str) -> None:
    assert normalise(typed).text == read


def test_other_scripts_and_emoji_are_not_transliterated() -> None:
    assert normalise("\u4f60\u597d\U0001f3a9").text == "\u4f60\u597d\U0001f3a9"


def test_no_character_grows_beyond_three() -> None:
    assert len(normalise("\ufdfa\u2167\u33af").text) <= 9


def test_a_rewritten_word_maps_back_to_all_that_it_replaced() -> None:
    rewritten = normalise("\u200bsay seven now").rewrite([(4, 9, "7")])
    assert rewritten.text == "say 7 now"
    assert rewritten.as_typed(4, 5) == "seven"
    assert rewritten.as_typed(6, 9) == "now"
