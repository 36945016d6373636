"""Sign-in links and recaps, sent to a real SMTP server on loopback."""

import re
import ssl
from contextlib import ExitStack
from datetime import date

import pytest
import trustme
from aiosmtpd.controller import Controller

from competitions.ladder.models import Night
from competitions.ladder.recap_mail import send_due_recaps
from tests.inbox import Inbox
from tests.making import text_of
from tests.support.servers import free_port

# aiosmtpd cannot tell that a connection with TLS from the start is a safe one to log in on.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")

MAIL_SETTINGS = "BACKEND HOST PORT HOST_USER HOST_PASSWORD USE_TLS USE_SSL".split()  # noqa: SIM905


@pytest.fixture
def serve_mail(settings, read_settings, tmp_path, monkeypatch):
    """Starts a server, and sets the site up as its EMAIL_URL would."""
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def serve(scheme, issuer=trusted, name="127.0.0.1"):
        inbox, port, tls = Inbox(), free_port(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        issuer.issue_cert(name).configure_cert(tls)
        if scheme == "smtp+tls":
            options = {"tls_context": tls, "require_starttls": True}
        else:
            options = {"ssl_context": tls, "auth_require_tls": False}
        server = Controller(
            inbox, "127.0.0.1", port, authenticator=inbox.log_in, auth_required=True, **options
        )
        server.start()
        servers.callback(server.stop)

        values = read_settings(EMAIL_URL=f"{scheme}://club:a%2Fb@127.0.0.1:{port}")
        for name in MAIL_SETTINGS:
            setattr(settings, f"EMAIL_{name}", values.get(f"EMAIL_{name}", False))
        return inbox

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def recap(agent):
    return agent.owner.recaps.create(night=Night.objects.create(day=date(2030, 1, 1), is_over=True))


def ask(client, email="ann@example.com"):
    return client.post("/sign-in/", {"email": email})


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps", "smtp+ssl"])
def test_a_sign_in_link_and_a_recap_arrive(serve_mail, scheme, client, recap):
    inbox = serve_mail(scheme)

    assert ask(client).status_code == 302
    assert send_due_recaps(at_any_hour=True) == 1

    link, morning = inbox.messages
    assert link["To"] == morning["To"] == "ann@example.com"
    assert inbox.logins == [(b"club", b"a/b")] * 2
    client.get(re.search(r"/sign-in/\w+", link.get_content())[0])
    assert client.get("/account/").status_code == 200
    stop = morning["List-Unsubscribe"].strip("<> ")
    assert all(stop in morning.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert client.get(stop, HTTP_HOST="127.0.0.1").status_code == 200


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
@pytest.mark.parametrize("fault", [{"issuer": trustme.CA()}, {"name": "mail.example"}])
def test_a_server_with_a_bad_certificate_is_told_nothing(
    serve_mail, scheme, fault, client, recap, caplog
):
    inbox = serve_mail(scheme, **fault)

    assert ask(client).status_code == 503
    assert send_due_recaps(at_any_hour=True) == 0

    recap.refresh_from_db()
    assert (inbox.logins, inbox.messages, recap.is_due) == ([], [], True)
    assert "link could not be sent: SSLCertVerificationError" in caplog.text


def test_mail_that_the_server_refuses_says_whose_fault_it_is_and_does_not_count(
    serve_mail, client, db
):
    inbox = serve_mail("smtp+tls")
    assert "Is it spelled right?" in text_of(ask(client, "nobody@example.com"))
    assert [ask(client).status_code for _ in range(4)] == [302] * 4

    inbox.answer = "451 Try later"
    assert all("on our side" in text_of(ask(client)) for _ in range(2))

    inbox.answer = "250 OK"
    assert [ask(client).status_code for _ in range(2)] == [302, 429]


@pytest.mark.parametrize(
    ("address", "answer", "tries"),
    [
        ("nobody@example.com", "250 OK", 1),
        ("ann@example.com", "550 Refused", 1),
        ("ann@example.com", "451 Try later", 3),
    ],
)
def test_a_recap_is_tried_again_only_if_the_refusal_may_pass(
    serve_mail, recap, address, answer, tries
):
    inbox = serve_mail("smtp+tls")
    inbox.answer, recap.coach.email = answer, address
    recap.coach.save()
    assert [send_due_recaps(at_any_hour=True) for _ in range(3)] == [0, 0, 0]
    assert len(inbox.logins) == tries
