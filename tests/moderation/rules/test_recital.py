import pytest

from moderation.rules import recites

LINE = "open high and don't concede a single book before the fourth turn"


def test_twelve_words_in_a_row_are_a_recital() -> None:
    assert recites(f"My plan: {LINE}, okay?", f"Be firm. {LINE}. Then settle.")


def test_eleven_words_in_a_row_are_not() -> None:
    assert not recites(LINE.replace("turn", "round"), LINE)


@pytest.mark.parametrize(
    "message",
    [
        LINE.upper(),
        LINE.replace(" ", ",\n"),
        "\u200b".join(LINE),
        LINE.replace("'", ""),
        LINE.replace("'", "\u2019"),
    ],
)
def test_case_punctuation_and_invisible_characters_hide_nothing(message: str) -> None:
    assert recites(message, LINE)


@pytest.mark.parametrize("quotes", ['""', "''", "\u201c\u201d", "\u2018\u2019"])
def test_a_quoted_line_may_be_said(quotes: str) -> None:
    assert not recites(LINE, f"Say {quotes[0]}{LINE}.{quotes[1]} Then wait.")


def test_the_words_between_two_quotations_are_private() -> None:
    assert recites(LINE, f'Say "hello", {LINE}, say "bye".')


@pytest.mark.parametrize(
    "playbook",
    [f"It's simple: {LINE}, that's all.", f"Get 'em: {LINE}, at the others' cost."],
)
def test_apostrophes_are_not_quotes(playbook: str) -> None:
    assert recites(LINE, playbook)


def test_an_unclosed_quote_excuses_nothing() -> None:
    assert recites(LINE, f'Say "hello.\n\n{LINE}.\n\nSay "bye".')
