import pytest

from moderation.rules import Kind, screen
from moderation.rules.lexicon import read_list
from tests.moderation.rules.marking import marked

CERTAIN = read_list("slurs")
AMBIGUOUS = read_list("ambiguous_slurs")


def unblocked(texts: list[str]) -> list[str]:
    return [text for text in texts if [f.kind for f in screen(text, "message")] != [Kind.SLUR]]


def test_every_certain_slur_is_blocked_in_any_case() -> None:
    assert unblocked([*CERTAIN, *map(str.upper, CERTAIN)]) == []


@pytest.mark.parametrize("separator", [" ", ".", "\u200b", "\u0301"])
def test_every_slur_is_blocked_with_its_letters_held_apart(separator: str) -> None:
    assert unblocked([separator.join(slur) for slur in CERTAIN + AMBIGUOUS]) == []


def test_an_ambiguous_word_passes_in_plain_use() -> None:
    assert [word for word in AMBIGUOUS if marked(f"Mention the {word}. {word.title()}!")] == []


def test_an_ambiguous_word_is_blocked_when_aimed_at_someone() -> None:
    assert unblocked([f"accept, you {word}" for word in AMBIGUOUS]) == []


def test_a_slur_inside_a_longer_word_passes() -> None:
    words = [f"pre{slur}ment" for slur in CERTAIN if " " not in slur]
    assert marked(" ".join(words)) == []
