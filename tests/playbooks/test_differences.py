import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbooks.differences import word_differences

MARKS = {"same": "{}", "removed": "<{}>", "added": "[{}]"}


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Opening", "Opening X", "Opening[ X]"),
        ("Opening X\nHold", "Opening\nHold", "Opening< X>\nHold"),
        ("open high now", "open low now", "open <high>[low] now"),
        ("open high.", "open very high .", "open [very ]high[ ]."),
        ("give two hats", "take one ball", "<give two hats>[take one ball]"),
        ("don't yield", "won't yield", "<don't>[won't] yield"),
        ("第一回合先要三本书", "第一回合先要两本书", "第一回合先要<三>[两]本书"),
        ("ボールを先にもらう", "ボールを後にもらう", "ボールを<先>[後]にもらう"),
        ("先投Pip一票", "先投Fizz一票", "先投<Pip>[Fizz]一票"),
        ("ขอหมวกสี่ใบ", "ขอหมวกห้าใบ", "ขอหมวก<สี่>[ห้า]ใบ"),
        ("दो किताबें लो", "दो किताब लो", "दो <किताबें>[किताब] लो"),
        ("smile 👍🏽", "smile 👍🏿", "smile <👍🏽>[👍🏿]"),
    ],
)
def test_only_what_changed_is_marked(old, new, shown):
    runs = word_differences(old, new)
    assert "".join(MARKS[run.change].format(run.words) for run in runs) == shown


texts = st.text("ab '\n\r\t\u3000书ก\u0e35\u0301\u200d👍", max_size=20)


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(texts, texts)
def test_both_texts_can_be_read_back_in_any_script(old, new):
    runs = word_differences(old, new)
    assert "".join(run.words for run in runs if run.change != "added") == old
    assert "".join(run.words for run in runs if run.change != "removed") == new
