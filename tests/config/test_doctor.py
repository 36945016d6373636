import re
from contextlib import suppress
from io import StringIO
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum

from bench.stand_in import completion, failure
from calls.models import ModelCall
from tests.processes import manage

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


def test_a_fresh_clone_passes_and_is_told_that_bots_play(tmp_path):
    done = manage(tmp_path, "doctor", "--play")
    assert (done.returncode, done.stderr) == (0, "")
    assert "will migrate" in done.stdout
    assert done.stdout.count("practice bots") == 3


def test_a_public_site_is_told_what_it_lacks(tmp_path, unused_port):
    done = manage(
        tmp_path,
        "doctor",
        SITE_URL="https://sideline.example",
        SECRET_KEY="short",
        DATABASE_URL=f"postgres://ann:hunter2@127.0.0.1:{unused_port}/sideline",
        REDIS_URL=f"redis://127.0.0.1:{unused_port}/0",
    )
    assert done.stderr == "CommandError: Needs attention: settings, database, workers, mail.\n"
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
    ],
)
def test_a_model_that_fails_is_explained_and_plays_no_match(gemini, respond, cause):
    gemini.respond = respond
    lines, complaint = doctor("--play")
    assert cause in lines["model"]
    assert (len(gemini.requests), complaint) == (1, "Needs attention: model.")


def test_play_reports_the_tokens_and_replies_that_were_counted(gemini):
    lines, _ = doctor("--play")

    figures = r"aim of (\d+) s; ([\d,]+) tokens in .* of (\d+) replies"
    deal, mole = (
        [int(n.replace(",", "")) for n in re.search(figures, lines[game]).groups()]
        for game in ("deal", "mole")
    )
    played = ModelCall.objects.exclude(pk=ModelCall.objects.earliest("pk").pk)
    assert (deal[0], mole[0]) == (20, 60)
    assert deal[1] + mole[1] == played.aggregate(n=Sum("input_tokens"))["n"]
    assert deal[2] + mole[2] == len(gemini.requests) - 1


def test_a_mail_server_that_answers_passes(settings):
    with TCPServer(("127.0.0.1", 0), Greeter) as server:
        Thread(target=server.handle_request, daemon=True).start()
        use_mail_server(settings, server.server_address[1])
        assert doctor()[0]["mail"].startswith("ok")


def test_a_mail_server_that_refuses_is_a_fault(settings, unused_port):
    use_mail_server(settings, unused_port)
    assert doctor()[1] == "Needs attention: mail."
