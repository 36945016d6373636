import re

import pytest
from celery import current_app
from django.core.management import call_command

from config.environment import email_settings, engine_settings, url
from tests.processes import manage
from tests.support.environment import ROOT, SETTING_NAMES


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
        ("DAILY_BUDGET_USD", "$5"),
        ("MODEL_PRICE_IN", "0.3"),
        ("STRIPE_SECRET_KEY", "with-no-webhook-secret"),
        ("HSTS_PRELOAD", "true"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_a_sentence_that_names_it(read_settings, name, value):
    with pytest.raises(SystemExit, match=name) as stopped:
        read_settings(**{name: value})
    assert "\n" not in stopped.value.code


def test_a_budget_in_dollars_needs_a_model_with_a_price(read_settings):
    unlisted = {"GEMINI_API_KEY": "k", "GEMINI_MODEL": "gemini-unheard-of", "DAILY_BUDGET_USD": "5"}
    with pytest.raises(SystemExit, match="Set MODEL_PRICE_IN and MODEL_PRICE_OUT"):
        read_settings(**unlisted)
    assert read_settings(**unlisted, MODEL_PRICE_IN="1", MODEL_PRICE_OUT="2")["ENGINE"].prices == (
        1,
        2,
    )


@pytest.mark.slow
def test_that_sentence_is_all_that_a_command_prints(tmp_path):
    done = manage(tmp_path, "check", SITE_URL="sideline.example")
    assert done.returncode == 1
    assert "SITE_URL" in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("password", ["a/b", "12/34", "a#b", "12?b", "a[b]", "p@ss/word"])
def test_a_password_that_breaks_its_address_is_named_as_the_cause(monkeypatch, password):
    monkeypatch.setenv("REDIS_URL", f"redis://club:{password}@127.0.0.1:6379/0")
    with pytest.raises(SystemExit, match=r"REDIS_URL .* Percent-encode the password") as stopped:
        url("REDIS_URL", ["redis"])
    assert password not in str(stopped.value)


@pytest.mark.parametrize(
    "address",
    [
        "postgres://club:a%2Fb@[::1]:5432/sideline",
        "postgres://club@example.com:p@ss@127.0.0.1/sideline",
        "postgres://127.0.0.1:5432/sideline?user=club@example.com",
        "postgres:///sideline",
        "http://127.0.0.1:8080/@models/v1",
    ],
)
def test_a_sound_address_is_taken(monkeypatch, address):
    monkeypatch.setenv("DATABASE_URL", address)
    assert url("DATABASE_URL", ["postgres", "http"]) == address


@pytest.mark.parametrize(("port", "is_starttls"), [("", False), (":465", False), (":587", True)])
def test_smtps_is_tls_from_the_start_except_on_a_port_for_starttls(port, is_starttls):
    found = email_settings(f"smtps://mail.example{port}")
    assert found["EMAIL_USE_TLS"] == is_starttls != found.get("EMAIL_USE_SSL", False)


def test_the_limits_on_sign_in_links_are_settings(read_settings):
    given = {"SIGN_IN_LINKS_A_NETWORK": "7", "SIGN_IN_LINKS_AN_ADDRESS": "2"}
    limits = read_settings(**given)["RATE_LIMITS"]["sign_in_link"]
    assert limits == {"network": "7/10 minutes", "key": "2/10 minutes"}


def test_the_models_settings_reach_the_engine(monkeypatch):
    given = {"LOCAL_MODEL_KEY": "sk-1", "LOCAL_MODEL_REASONING": "None", "MODEL_MAX_TOKENS": "99"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    engine = engine_settings()
    assert (engine.local_key, engine.local_reasoning, engine.max_tokens) == ("sk-1", "none", 99)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path, read_settings):
    first, second = (read_settings()["SECRET_KEY"] for _ in range(2))
    assert first == second
    assert len(first) >= 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "name",
    [
        "NIGHT_HOUR",
        "MODEL_TIMEOUT",
        "JOIN_BY_NAME",
        "GEMINI_THINKING_LEVEL",
        "SITE_URL",
        "DATA_DIR",
    ],
)
def test_a_key_pasted_into_the_wrong_setting_is_not_shown(read_settings, name):
    with pytest.raises(SystemExit, match=name) as stopped:
        read_settings(**{name: "/dev/null/hunter2"})
    assert "hunter2" not in stopped.value.code


def test_a_secret_key_that_cannot_be_read_stops_the_start(tmp_path, read_settings):
    (tmp_path / "secret-key").mkdir()
    with pytest.raises(SystemExit, match="secret-key in DATA_DIR cannot be used"):
        read_settings()


@pytest.mark.parametrize(
    ("given", "is_open"),
    [
        ({}, True),
        ({"SITE_URL": "http://192.168.1.20:8000"}, True),
        ({"SITE_URL": "https://sideline.example", "EMAIL_URL": "smtp://127.0.0.1"}, False),
        ({"SITE_URL": "HTTPS://sideline.example", "EMAIL_URL": "smtp://127.0.0.1"}, False),
        ({"REDIS_URL": "redis://127.0.0.1/0", "SECRET_KEY": "k"}, False),
    ],
)
def test_only_a_private_site_admits_accounts_with_no_address(read_settings, given, is_open):
    found = read_settings(**given)
    assert (found["OPEN_REGISTRATION"], found["JOIN_BY_NAME"]) == (is_open, is_open)


def test_a_public_site_does_not_start_without_a_mail_server(read_settings):
    with pytest.raises(SystemExit, match="An https SITE_URL needs EMAIL_URL"):
        read_settings(SITE_URL="https://sideline.example")


def unpriced(url, **more):
    return {"LOCAL_MODEL_URL": url, "LOCAL_MODEL": "unheard-of", **more}


@pytest.mark.parametrize(
    ("given", "dollars", "tokens"),
    [
        ({"GEMINI_API_KEY": "k"}, 5, 0),
        ({"GEMINI_API_KEY": "k", "DAILY_BUDGET_USD": "2"}, 2, 0),
        ({"GEMINI_API_KEY": "k", "DAILY_BUDGET_USD": "0"}, 0, 0),
        ({"GEMINI_API_KEY": "k", "DAILY_TOKEN_BUDGET": "7"}, 5, 7),
        ({"GEMINI_API_KEY": "k", "GEMINI_MODEL": "gemini-unheard-of"}, 0, 2_000_000),
        (unpriced("https://models.example/v1"), 0, 2_000_000),
        (unpriced("https://models.example/v1", DAILY_TOKEN_BUDGET="0"), 0, 0),
        (unpriced("https://models.example/v1", DAILY_BUDGET_USD="0"), 0, 0),
        (unpriced("https://models.example/v1", MODEL_PRICE_IN="1", MODEL_PRICE_OUT="2"), 5, 0),
        (unpriced("http://127.0.0.1:4000", LOCAL_MODEL_KEY="k"), 0, 2_000_000),
        (unpriced("http://127.0.0.1:11434"), 0, 0),
        (unpriced("http://192.168.1.20:11434"), 0, 0),
        (unpriced("http://host.docker.internal:11434"), 0, 0),
    ],
)
def test_a_model_that_may_be_billed_has_a_daily_cap(read_settings, given, dollars, tokens):
    found = read_settings(**given)
    assert (found["DAILY_BUDGET_USD"], found["DAILY_TOKEN_BUDGET"]) == (dollars, tokens)


def test_the_example_file_lists_every_setting():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    readers = "text|number|whole|flag|url|directory|choice|api_key"
    read = set(re.findall(rf'\b(?:{readers})\(\s*["\']([A-Z_]+)', source))
    assert read - {"ENV_FILE"} == set(SETTING_NAMES)


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_every_task_that_the_settings_name_exists(settings):
    assert "billing.tasks.sync_due_customers" in settings.CELERY_BEAT_SCHEDULE
    current_app.loader.import_default_modules()
    named = {
        *settings.CELERY_BEAT_SCHEDULE,
        *settings.CELERY_TASK_ROUTES,
        *settings.MATCH_ENDED_TASKS,
    }
    assert named <= set(current_app.tasks)


def test_lab_work_has_the_bots_own_queue_or_else_the_background_lane(read_settings):
    def queue(**given):
        return read_settings(**given)["CELERY_TASK_ROUTES"]["coaching.tasks.run_job"]["queue"]

    assert queue() in read_settings()["NICENESS_OF_BOT_QUEUES"]
    assert (queue(), queue(GEMINI_API_KEY="k")) == ("coaching", "background")
