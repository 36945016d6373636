import pytest

from moderation.rules.lexicon import read_list
from tests.moderation.rules.marking import marked


def test_every_public_figure_is_marked_in_full() -> None:
    assert [name for name in read_list("public_figures") if marked(name) != [name]] == []


@pytest.mark.parametrize(
    "name", ["tom hanks", "TomHanks", "Tom_Hanks", "T0m H4nk5", "T o m  H a n k s", "Tooom Hanks"]
)
def test_a_disguised_name_is_marked_as_typed(name: str) -> None:
    assert marked(f"Be {name}, kindly.") == [name]


def test_a_name_does_not_span_two_clauses() -> None:
    assert marked("Be like Taylor, swift and sure.") == []


def test_a_surname_that_is_a_common_word_needs_its_capital() -> None:
    assert marked("Robert Frost") == ["Robert Frost"]
    assert marked("Show Robert frost.") == []


def test_an_idea_named_after_a_person_passes() -> None:
    assert marked("Thomas Bayes") == ["Thomas Bayes"]
    assert marked("Apply Thomas Bayes' theorem.") == []
