import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from commands.decoding import decode

WORDS = ["ask", "for", "books", "6", "£6", "€5", "café", "“no”", "it’s", "…", "•", "½", "×2", "É"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@settings(derandomize=True, max_examples=50, deadline=None)
@given(words=st.lists(st.sampled_from(WORDS), max_size=12))
@example(words=["£6"])
@example(words=["accept", "for", "€5", "books."])
@example(words=["charset=windows-1252", "café"])
def test_text_comes_back_as_it_was_typed(encoding, words):
    assert decode(" ".join(words).encode(encoding)) == " ".join(words)


@pytest.mark.parametrize("content", [b"PK\x03\x04\x14\x00\x00\x00", b"\x81\x8d\x8f"])
def test_bytes_that_are_no_text_are_refused(content):
    assert decode(content) is None
