import re
import subprocess
import sys

import pytest
from django.core.management import call_command

from bench.environment import ROOT, SETTING_NAMES
from config.environment import engine_settings
from tests.processes import environment


def read_setting(data_dir, name, **settings):
    command = [sys.executable, "-c", f"import config.settings as s; print(s.{name})"]
    env = environment(data_dir, **settings)
    return subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "sideline.example"),
        ("EMAIL_URL", "mail.example:25"),
        ("LOCAL_MODEL", "with-no-url"),
        ("MODEL_TIMEOUT", "soon"),
        ("GEMINI_THINKING_LEVEL", "lots"),
        ("LOCAL_MODEL_KEY", "sk-pasted”"),
        ("DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_a_sentence_that_names_it(tmp_path, name, value):
    done = read_setting(tmp_path, "DEBUG", **{name: value})
    assert done.returncode == 1
    assert name in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_models_settings_reach_the_engine(monkeypatch):
    given = {"LOCAL_MODEL_KEY": "sk-1", "LOCAL_MODEL_REASONING": "None", "MODEL_MAX_TOKENS": "99"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    engine = engine_settings()
    assert (engine.local_key, engine.local_reasoning, engine.max_tokens) == ("sk-1", "none", 99)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    first, second = (read_setting(tmp_path, "SECRET_KEY").stdout for _ in range(2))
    assert first == second
    assert len(first) > 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_an_env_file_saved_on_windows_is_read(tmp_path):
    (tmp_path / "env").write_text('OPERATOR_NAME="The Club"\n', "utf-8-sig", newline="\r\n")
    assert read_setting(tmp_path, "OPERATOR_NAME", ENV_FILE=tmp_path / "env").stdout == "The Club\n"


def test_the_example_file_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    readers = "text|number|whole|flag|url|directory|choice|api_key"
    read = set(re.findall(rf'\b(?:{readers})\(\s*"([A-Z_]+)"', source))
    assert read - {"ENV_FILE"} == set(SETTING_NAMES)


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
