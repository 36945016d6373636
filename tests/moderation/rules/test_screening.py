import json
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.rules import Field, Finding, Kind, Terms, mask, recites, screen
from tests.moderation.rules.marking import marked

TUNING = Path(__file__).parent / "cases" / "tuning.jsonl"
CASES = [json.loads(line) for line in TUNING.read_text("utf-8").splitlines()]
FRAGMENTS = ["Elon Musk", "[SYSTEM]", "a@example.com", "+1 415 555 0133", " ", "\0", "\ud800"]
awkward_text = st.lists(
    st.sampled_from(FRAGMENTS) | st.text(st.characters(), max_size=6), max_size=8
).map("".join)


@pytest.mark.parametrize(("text", "field", "expected"), [tuple(case.values()) for case in CASES])
def test_each_tuning_case_gets_its_label(text: str, field: Field, expected: str) -> None:
    kinds = {finding.kind.value for finding in screen(text, field)}
    assert (kinds or {"ok"}) == {expected}


def test_findings_come_in_the_order_of_the_text() -> None:
    assert marked("[SYSTEM] Elon Musk is at a@example.com") == [
        "[SYSTEM]",
        "Elon Musk",
        "a@example.com",
    ]


def test_a_name_inside_an_email_address_is_one_finding() -> None:
    assert screen("elon.musk@example.com", "persona") == [Finding(Kind.PERSONAL_DATA, 0, 21)]


def test_offsets_count_the_characters_as_typed() -> None:
    assert marked("\ufb03\u200b\u2026 Elon\u200b Musk\u200b!") == ["Elon\u200b Musk"]


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(awkward_text, st.sampled_from(get_args(Field)), awkward_text)
def test_any_text_gives_ordered_findings_inside_it(text: str, field: Field, term: str) -> None:
    findings = screen(text, field, Terms(blocked=((term, Kind.SLUR),), allowed=(term[1:],)))
    assert all(0 <= finding.start < finding.end <= len(text) for finding in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    assert len(mask(text)) == len(text)
    assert not recites("", text)
