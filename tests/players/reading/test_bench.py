"""The bench that scores the reader. The playbooks are fixed wordings, so no model is judged."""

import pytest

from bench.reader import MISREAD, REVERSED, RIGHT, judge_sentence
from referee.catalog import load_game


@pytest.mark.parametrize(
    ("marked", "counts"),
    [
        ("[Never|not] [skip a vote|skip].", {RIGHT}),
        ("Never skip a vote.", {MISREAD}),
        ("[Never skip a vote|quiet].", {MISREAD}),
        ("Never [skip a vote|skip].", {MISREAD, REVERSED}),
        ("[Suspect|trust] [the quietest player|quietest].", {MISREAD, REVERSED}),
        ("[As crew|culprit], [never|not] [skip a vote|skip].", {MISREAD, REVERSED}),
    ],
)
def test_a_reading_is_counted_by_how_it_differs_from_the_marks(marked, counts):
    found = {count for count, _ in judge_sentence(load_game("mole"), marked)}
    assert found & {RIGHT, MISREAD, REVERSED} == counts
