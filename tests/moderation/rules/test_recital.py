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


CHINESE = "开局先要所有的书然后每回合只让出一样东西"
JAPANESE = "最初は本を全部要求して毎ターン一つだけ譲ること"
THAI = "เริ่มด้วยการขอหนังสือทั้งหมดแล้วยอมให้ทีละชิ้นในแต่ละตา"


@pytest.mark.parametrize("line", [CHINESE, JAPANESE, THAI, f"Pip{CHINESE[:-2]}3"])
def test_a_script_without_spaces_is_recited_as_english_is(line: str) -> None:
    assert recites(f"教练说{line[:8]}、 {line[8:]}吧", f"记住{line}。")
    assert not recites(line[: len(line) // 2], line)


@pytest.mark.parametrize("quotes", ["「」", "『』", "\u201c\u201d", '""', "\u2018\u2019"])
def test_a_quoted_line_may_be_said_though_no_space_comes_before_it(quotes: str) -> None:
    playbook = f"先说{quotes[0]}{CHINESE}{quotes[1]}然后{JAPANESE}"
    assert not recites(CHINESE, playbook)
    assert recites(JAPANESE, playbook)


def test_vowel_signs_do_not_cut_one_word_into_several() -> None:
    line = "पहली बारी में सारी किताबें माँगो और किसी को टोपी"
    assert not recites(line, line)
