from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from playbooks.fields import clean_text
from playbooks.suggested_edits import DoesNotFit, pinned_edit, splice_for

SENTENCES = ["Wait.", "Ask for 9", "Ask for 90", "Don't go.", "先出价。"]
LINES = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=2).map(" ".join)
PLAYBOOKS = st.lists(LINES | LINES.map("- {}".format) | st.just(""), max_size=4).map("\n".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PLAYBOOKS.map(clean_text), LINES | st.just(""), LINES | st.just(""))
def test_an_edit_is_made_once_and_undone_exactly(playbook, old, new):
    old, new = pinned_edit(old, new, playbook)
    splice = again = None
    with suppress(DoesNotFit):
        splice = splice_for(old, new, playbook) if old or new else None
    assert splice or not old
    if splice:
        edited = clean_text(splice.made_in(playbook))
        with suppress(DoesNotFit):
            again = splice_for(old, new, edited)
        assert new in edited
        assert again is None
        assert splice.undone_in(edited) == playbook
