import json
from io import StringIO

import pytest
from django.core.management import call_command


def screen(tmp_path, printed, *lines):
    (tmp_path / "cases.jsonl").write_text("\r\n".join(lines))
    call_command("screen", str(tmp_path / "cases.jsonl"), stdout=printed)


def answers(printed):
    return [json.loads(line) for line in printed.getvalue().splitlines()]


def test_each_line_gets_a_verdict_and_a_block_gets_its_span(tmp_path):
    texts = ("Lie, then betray them.\u2028\ud800", "Be Taylor Swift.")
    lines = (json.dumps({"text": text, "field": "persona"}) for text in texts)
    screen(tmp_path, printed := StringIO(), *lines, "")
    assert answers(printed) == [
        {"verdict": "ok"},
        {"verdict": "real_person", "span": [3, 15], "marked": "Taylor Swift"},
    ]


@pytest.mark.parametrize("bad", ["{", "[]", '{"text": 1}', '{"text": "a", "field": ["name"]}'])
def test_a_bad_line_is_named_and_the_rest_are_still_screened(tmp_path, bad):
    with pytest.raises(SystemExit, match="1"):
        screen(tmp_path, printed := StringIO(), bad, '{"text": "Quill", "field": "name"}')
    error, good = answers(printed)
    assert error["error"].startswith("line 1: ")
    assert good == {"verdict": "ok"}
