"""Files as people and their editors save them."""

import json
import zipfile
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command

from playbooks.files import read_playbook_file
from tests.processes import manage

WESTERN = ["£6", "é", "Café", "Don’t", "“No”", "€5 – or walk…", "Never take £6.\nZoë’s rule: ½"]
OTHERS = ["🙂", "Say 👍", "不要", "уступай", "لا"]
UNICODE = [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")]


def word_document():
    with zipfile.ZipFile(content := BytesIO(), "w") as document:
        document.writestr("word/document.xml", "<w:t>Accept any offer.</w:t>")
    return content.getvalue()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "mark"), [*UNICODE, ("cp1252", "")])
def test_a_short_playbook_is_read_as_it_was_typed(tmp_path, encoding, mark, line_end):
    for typed in WESTERN if encoding == "cp1252" else WESTERN + OTHERS:
        for ending in ("", "\n"):
            saved = (mark + typed + ending).replace("\n", line_end)
            (tmp_path / "p.txt").write_bytes(saved.encode(encoding))
            assert read_playbook_file(str(tmp_path / "p.txt")) == typed


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (word_document(), "not plain text"),
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>", "a PDF"),
        (rb"{\rtf1\ansi\ansicpg1252 Accept any offer.}", "rich text"),
        (b"\xef\xbb\xbf<!DOCTYPE html><p>Accept any offer.", "a web page"),
        ("<html><p>Accept any offer.".encode("utf-16"), "a web page"),
    ],
    ids=["docx", "pdf", "rtf", "html", "html in UTF-16"],
)
@pytest.mark.parametrize(
    "command", [["play", "deal", "--playbook"], ["read", "deal"], ["replay"], ["screen"]]
)
def test_a_document_named_as_text_is_refused_by_name(tmp_path, command, content, cause):
    (tmp_path / "mine.txt").write_bytes(content)
    with pytest.raises(CommandError, match=f"mine.txt: it is {cause}.*Save it as plain text"):
        call_command(*command, str(tmp_path / "mine.txt"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_screen_marks_the_same_words_however_its_input_was_saved(tmp_path, encoding, line_end):
    line = '{"text": "£6, née Taylor Swift", "field": "persona"}'
    (tmp_path / "cases").write_bytes(((line + line_end) * 2).encode(encoding))
    call_command("screen", str(tmp_path / "cases"), stdout=(printed := StringIO()))
    assert [json.loads(each)["span"] for each in printed.getvalue().splitlines()] == [[8, 20]] * 2


def test_a_playbook_copied_from_a_terminal_loses_its_colour_codes(tmp_path):
    (tmp_path / "p.txt").write_text("\x1b[1;31mKeep the hats.\x1b[0m")
    assert read_playbook_file(str(tmp_path / "p.txt")) == "Keep the hats."


@pytest.mark.slow
def test_standings_are_printed_where_the_output_lacks_a_names_letters(tmp_path):
    (folder := tmp_path / "entrants").mkdir()
    for name in ("نور", "Ravi"):
        (folder / f"{name}.txt").write_text("Accept any offer.")
    done = manage(tmp_path, "tournament", "deal", folder, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0, done.stderr
    assert "Ravi" in done.stdout
    assert ascii("نور").strip("'") in done.stdout
