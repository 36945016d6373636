"""A settings file, as people type one and their editors save it."""

import os
import sys

import pytest

from config.env_file import load_env_file
from tests.processes import manage

CLEAN = "OPERATOR_NAME=Café Club\nGEMINI_API_KEY=hunter2\nDAILY_BUDGET_USD=2\n"
VALUES = {"OPERATOR_NAME": "Café Club", "GEMINI_API_KEY": "hunter2", "DAILY_BUDGET_USD": "2"}


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(content=None, **environment):
        if content is not None:
            (tmp_path / ".env").write_bytes(content)
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment)
            load_env_file(tmp_path / ".env")
        return environment

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_is_read_however_an_editor_saved_it(load, encoding, line_end):
    assert load(CLEAN.replace("\n", line_end).encode(encoding)) == VALUES


@pytest.mark.parametrize(
    "line",
    [
        "LOCAL_MODEL = small",
        "  LOCAL_MODEL=small  ",
        "\tLOCAL_MODEL\u00a0=\u00a0small",
        "LOCAL_MODEL=small # quick",
        'LOCAL_MODEL="small" # quick',
        "export LOCAL_MODEL='small'",
        "local_model=small",
        "LOCAL_MODEL=large\n\n  # Or:\nLOCAL_MODEL=small",
    ],
)
def test_a_line_is_read_however_it_was_typed(load, line):
    assert load(line.encode()) == {"LOCAL_MODEL": "small"}


def test_a_secret_keeps_its_signs(load):
    secret = r"$a#b${HOME}=c\n'd"
    assert load(f"SECRET_KEY={secret}".encode()) == {"SECRET_KEY": secret}


def test_the_environment_overrides_the_file(load):
    assert load(CLEAN.encode(), DAILY_BUDGET_USD="9") == VALUES | {"DAILY_BUDGET_USD": "9"}


@pytest.mark.parametrize(
    "line",
    [
        "hunter2",
        "GEMINI_API_KEY hunter2",
        "GEMINI_API_KEY: hunter2",
        "set GEMINI_API_KEY=hunter2",
        '$env:GEMINI_API_KEY="hunter2"',
        'GEMINI_API_KEY="hunter2',
        'GEMINI_API_KEY="hunter2\nOPERATOR_NAME=Club"',
        "GEMINI_API_KEY=“hunter2”",
        r'DATA_DIR="C:\temp\hunter2"',
        r"{\rtf1\ansi GEMINI_API_KEY=hunter2}",
    ],
)
def test_a_line_that_cannot_be_read_stops_the_start_by_its_number(load, line):
    with pytest.raises(SystemExit, match=r"line 4 of \S+/\.env ") as stopped:
        load(f"# Settings\r\nNIGHT_HOUR=3\r\n\r\n{line}\r\n".encode())
    assert "hunter2" not in stopped.value.code


def test_a_file_that_is_not_text_stops_the_start(load):
    with pytest.raises(SystemExit, match=r"/\.env must be saved as plain text"):
        load(CLEAN.encode("utf-16-le"))


def test_a_file_that_notepad_gave_an_ending_stops_the_start(load, tmp_path):
    (tmp_path / ".env.txt").write_text(CLEAN)
    with pytest.raises(SystemExit, match=r"/\.env\.txt must be named \.env"):
        load()


def test_a_site_needs_no_file(load, tmp_path):
    assert load() == {}
    (tmp_path / ".env").mkdir()
    assert load() == {}


@pytest.mark.parametrize("name", ["missing.env", "."])
@pytest.mark.slow
def test_a_named_file_that_cannot_be_read_stops_a_command_before_it_makes_a_site(tmp_path, name):
    done = manage(tmp_path / "data", "migrate", ENV_FILE=str(tmp_path / name))
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert f"{tmp_path / name} cannot be read" in sentence


def test_the_file_reaches_the_settings_and_nothing_is_printed(tmp_path, read_settings, capfd):
    (tmp_path / "env").write_text(CLEAN.replace("=", " = "))
    found = read_settings(ENV_FILE=str(tmp_path / "env"))
    assert (found["ENGINE"].gemini_api_key, found["DAILY_BUDGET_USD"]) == ("hunter2", 2)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always use UTF-8 for this.")
@pytest.mark.slow
def test_a_value_that_the_locale_cannot_hold_stops_the_start(tmp_path):
    (tmp_path / "env").write_text(CLEAN, "utf-8")
    only_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = manage(tmp_path, "check", ENV_FILE=str(tmp_path / "env"), **only_ascii)
    (sentence,) = done.stderr.splitlines()
    assert "OPERATOR_NAME holds a character" in sentence
