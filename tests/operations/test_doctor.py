import json
import re
from contextlib import suppress
from io import StringIO
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum

from calls.models import ModelCall
from tests.players.seats import KEY, in_turn, settings_for
from tests.processes import manage
from tests.support.stand_in import Response, completion, failure, fitting

pytestmark = pytest.mark.django_db


def doctor(*options):
    """Each part's line, and the closing complaint if there was one."""
    printed, complaint = StringIO(), ""
    try:
        call_command("doctor", *options, stdout=printed)
    except CommandError as error:
        complaint = str(error)
    return {line.split()[1]: line for line in printed.getvalue().splitlines()}, complaint


@pytest.fixture(autouse=True)
def _no_workers_expected(settings):
    settings.REDIS_URL = ""


def use_mail_server(settings, port):
    settings.EMAIL_URL = f"smtp://127.0.0.1:{port}"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port


class Greeter(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        with suppress(ConnectionError):
            for line in self.rfile:
                self.wfile.write(
                    b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n"
                )


@pytest.mark.slow
def test_a_fresh_clone_passes_and_is_told_that_bots_play(tmp_path):
    done = manage(tmp_path, "doctor", "--play")
    assert (done.returncode, done.stderr) == (0, "")
    assert "will migrate" in done.stdout
    assert done.stdout.count("practice bots") == 3
    assert re.search(r"obeyed [1-5] of 5 pairs", done.stdout)


@pytest.mark.slow
def test_a_public_site_is_told_what_it_lacks(tmp_path, unused_port):
    done = manage(
        tmp_path,
        "doctor",
        SITE_URL="https://sideline.example",
        SECRET_KEY="short",
        DAILY_BUDGET_USD="0",
        EMAIL_URL=f"smtp://127.0.0.1:{unused_port}",
        DATABASE_URL=f"postgres://ann:hunter2@127.0.0.1:{unused_port}/sideline",
        REDIS_URL=f"redis://127.0.0.1:{unused_port}/0",
    )
    assert (
        done.stderr == "CommandError: Needs attention: settings, database, workers, mail, budget.\n"
    )
    for name in ("OPERATOR_NAME", "OPERATOR_EMAIL", "DAILY_BUDGET_USD"):
        assert re.search(f"FAULT .*{name}", done.stdout)
    for name in ("SECRET_KEY", "TRUSTED_PROXY_COUNT", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        assert name in done.stdout
    assert "hunter2" not in done.stdout


def test_the_model_is_asked_once(gemini):
    lines, complaint = doctor()
    assert "with a legal move" in lines["model"]
    assert (len(gemini.requests), ModelCall.objects.count(), complaint) == (1, 1, "")


@pytest.mark.parametrize(
    ("respond", "cause"),
    [
        (lambda request: failure(403), "GEMINI_API_KEY"),
        (lambda request: failure(404), "GEMINI_MODEL"),
        (lambda request: failure(503), "HTTP 503"),
        (lambda request: completion(request, None, cut_off=True), "length limit"),
        (lambda request: completion(request, None, cut_off=True), "GEMINI_THINKING_LEVEL to low"),
        (lambda request: completion(request, "{", cut_off=True), "Raise MODEL_MAX_TOKENS"),
        (lambda request: failure(402, "Top up\nhere."), "The provider said: Top up here."),
        (lambda request: failure(503, "High demand."), "The provider said: High demand."),
    ],
)
def test_a_model_that_fails_is_explained_and_plays_no_match(gemini, respond, cause):
    gemini.respond = respond
    lines, complaint = doctor("--play")
    assert cause in lines["model"]
    assert (len(gemini.requests), complaint) == (1, "Needs attention: model.")


@pytest.fixture
def local(settings, server):
    settings.ENGINE = settings_for("local", server.url, local_key=KEY)
    return server


@pytest.mark.parametrize(
    ("message", "ending"),
    [
        ({"content": "", "reasoning": "Let me see"}, "length"),
        ({"content": "", "reasoning_content": "Let me see"}, "stop"),
        ({"content": "<think>Let me see"}, "length"),
    ],
)
def test_a_local_model_that_only_thinks_is_named_with_the_setting(local, message, ending):
    local.respond = lambda _: Response({"choices": [{"message": message, "finish_reason": ending}]})
    assert "thinking. Set LOCAL_MODEL_REASONING to none" in doctor()[0]["model"]


def test_a_key_that_the_provider_repeats_is_not_printed(local):
    local.respond = lambda request: failure(401, f"Bad header: {request.headers['authorization']}")
    assert doctor()[0]["model"].endswith("Bad header: Bearer [the key]")


def reading(tokens, *, counts=True):
    """A server that keeps only the end of a long prompt, as Ollama does."""

    def respond(request):
        kept = f"{request.system} {request.user}".split()[-tokens:]
        number = next((word.strip(".") for word in kept if word[0].isdigit()), "7")
        body = completion(request, json.dumps({"number": number})).body
        return Response(body | {"usage": {"prompt_tokens": len(kept)} if counts else None})

    return respond


@pytest.mark.parametrize(
    ("respond", "grade", "words"),
    [
        (reading(4096), "FAULT", "read only 4,096 tokens"),
        (reading(4096, counts=False), "FAULT", "OLLAMA_CONTEXT_LENGTH"),
        (reading(16384), "ok", "the whole"),
        (reading(16384, counts=False), "ok", "the whole"),
        pytest.param(fitting, "ok", "the whole", id="a weak model"),
        (lambda _: failure(400, "It exceeds the available context size."), "FAULT", "llama.cpp"),
        (lambda _: failure(504), "note", "unchecked"),
    ],
)
def test_a_local_servers_context_is_tried_with_a_long_prompt(local, respond, grade, words):
    local.respond = in_turn(fitting, respond)
    lines, complaint = doctor()
    assert lines["context"].startswith(grade)
    assert words in lines["context"]
    assert (bool(complaint), ModelCall.objects.count()) == (grade == "FAULT", 2)


def test_play_reports_the_tokens_and_replies_that_were_counted(gemini):
    lines, _ = doctor("--play")

    figures = r"aim of (\d+) s; ([\d,]+) tokens in .* of (\d+) replies"
    deal, mole = (
        [int(n.replace(",", "")) for n in re.search(figures, lines[game]).groups()]
        for game in ("deal", "mole")
    )
    # After the first check come the two matches, and then five pairs of opposite playbooks.
    played = ModelCall.objects.order_by("pk")[1 : len(gemini.requests) - 10]
    assert (deal[0], mole[0]) == (20, 60)
    assert deal[1] + mole[1] == played.aggregate(n=Sum("input_tokens"))["n"]
    assert deal[2] + mole[2] == len(gemini.requests) - 11
    assert "of 5 pairs" in lines["obedience"]


def test_a_mail_server_that_answers_passes(settings):
    with TCPServer(("127.0.0.1", 0), Greeter) as server:
        Thread(target=server.handle_request, daemon=True).start()
        use_mail_server(settings, server.server_address[1])
        assert doctor()[0]["mail"].startswith("ok")


def test_a_mail_server_that_refuses_is_a_fault(settings, unused_port):
    use_mail_server(settings, unused_port)
    assert doctor()[1] == "Needs attention: mail."


def test_it_works_out_the_worst_day(agent, gemini, settings):
    settings.DAILY_BUDGET_USD = 20
    call_command("doctor", stdout=(printed := StringIO()))
    assert "The worst day costs $20.60, and a month $638.60." in printed.getvalue()
    each, total = re.search(
        r"costs (\S+) on Free.* 1 coach that would be (\S+)", printed.getvalue()
    ).groups()
    assert each == total != "$0.00"


def test_it_says_what_a_free_key_carries(agent, gemini, settings):
    assert "71 of Deal or 22 of Mole. It needs MODEL_CALLS_A_MINUTE=15" in doctor()[0]["tier"]
    settings.GEMINI_PAID_TIER = True
    assert "tier" not in doctor()[0]
