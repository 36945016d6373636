from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.controller import Controller
from django.utils import timezone

from calls.budget import add_spend
from calls.costs import Cost
from operations.tasks import send_alerts
from tests.inbox import Inbox
from tests.making import play
from tests.screening import staff_client
from tests.support.servers import free_port
from tests.support.stand_in import failure, quota_failure


@pytest.fixture(autouse=True)
def _staff(agent, gemini, settings):
    staff_client()
    settings.DAILY_BUDGET_USD, settings.OPERATOR_EMAIL = 10, "operator@example.com"


def sent(mailoutbox):
    send_alerts()
    send_alerts()
    return [message.subject for message in mailoutbox]


def test_staff_hear_once_a_day_when_four_fifths_of_the_budget_is_spent(mailoutbox):
    add_spend("play", Cost(0, 7.9))
    assert sent(mailoutbox) == []
    add_spend("guests", Cost(0, 0.2))
    assert sent(mailoutbox) == ["Sideline: 81% of today's DAILY_BUDGET_USD is spent"]
    assert len(mailoutbox[0].to) == 2 and "ann@example.com" not in mailoutbox[0].to
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        add_spend("play", Cost(0, 9))
        assert len(sent(mailoutbox)) == 2


@pytest.mark.parametrize(
    ("answer", "subject"),
    [(failure(403, "ZQXJKVW"), "the model has failed"), (quota_failure("Day"), "quota is used up")],
)
def test_staff_hear_when_the_model_or_its_quota_fails(agent, gemini, mailoutbox, answer, subject):
    gemini.respond = lambda request: answer
    match = play(agent)
    (only,) = sent(mailoutbox)
    assert subject in only
    assert match.void_cause in mailoutbox[0].body and "ZQXJKVW" not in mailoutbox[0].body


def test_an_alert_that_could_not_be_sent_is_sent_later(mailoutbox, settings, unused_port):
    add_spend("play", Cost(0, 9))
    backend, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", unused_port
    assert sent(mailoutbox) == []
    settings.EMAIL_BACKEND = backend
    assert len(sent(mailoutbox)) == 1


@pytest.mark.parametrize(("answer", "later"), [("550 Refused", 0), ("451 Try later", 1)])
def test_an_alert_is_tried_again_only_if_the_refusal_may_pass(settings, request, answer, later):
    add_spend("play", Cost(0, 9))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    server = Controller(inbox := Inbox(), settings.EMAIL_HOST, settings.EMAIL_PORT)
    server.start()
    request.addfinalizer(server.stop)
    for each in (answer, "250 OK"):
        inbox.answer = each
        send_alerts()
    assert len(inbox.messages) == later
