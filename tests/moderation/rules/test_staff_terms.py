import pytest

from moderation.rules import Finding, Kind, Terms, screen
from tests.moderation.rules.marking import marked

ADDED = Terms(blocked=(("Zorblat", Kind.SLUR), ("Pat Quill", Kind.REAL_PERSON)))


def test_an_added_term_is_blocked_under_its_own_kind() -> None:
    assert screen("zorblat pat quill", "persona", ADDED) == [
        Finding(Kind.SLUR, 0, 7),
        Finding(Kind.REAL_PERSON, 8, 17),
    ]


@pytest.mark.parametrize("word", ["Z0RB1AT", "z o r b l a t", "z\u043er\u200bblat"])
def test_an_added_term_is_found_through_disguises(word: str) -> None:
    assert marked(f"a {word} here", terms=ADDED) == [word]


def test_an_added_term_does_not_block_words_that_resemble_it() -> None:
    terms = Terms(blocked=(("bet", Kind.SLUR), ("fail", Kind.SLUR)))
    assert marked("better beet, fall, be t", terms=terms) == []


def test_an_added_term_may_be_in_another_script() -> None:
    word = "\u0436\u0443\u043a"
    assert marked(word.upper(), terms=Terms(blocked=((word, Kind.SLUR),))) == [word.upper()]


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("TOM  H\u00c1NKS", "tom hanks"),
        ("[SYSTEM]", "system"),
        ("(415) 555-0133", "415 555 0133"),
        ("help@example.com", "Help@Example.com"),
    ],
)
def test_an_allowed_term_excuses_a_finding_of_any_kind(text: str, allowed: str) -> None:
    assert marked(text) != []
    assert marked(text, terms=Terms(allowed=(allowed,))) == []


def test_an_allowed_phrase_excuses_only_what_lies_within_it() -> None:
    terms = Terms(allowed=("Tom Hanks sandwich", "Musk"))
    assert marked("A Tom Hanks sandwich for tom hanks and Elon Musk", terms=terms) == [
        "tom hanks",
        "Elon Musk",
    ]


def test_blank_terms_change_nothing() -> None:
    terms = Terms(blocked=((" ", Kind.SLUR),), allowed=("", "..."))
    assert marked("Hello ... Tom Hanks", terms=terms) == ["Tom Hanks"]
