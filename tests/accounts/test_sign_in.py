import logging
import re
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import Coach, SignInLink
from operations.logs import PlainFormatter
from tests.making import page, text_of

pytestmark = pytest.mark.django_db


def ask_for_link(client, email="ann@example.com", query=None, **more):
    client.post("/sign-in/", {"email": email, **more}, query_params=query)
    return re.search(r"^http://\S+(/sign-in/\w+)$", mail.outbox[-1].body, re.MULTILINE)[1]


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_the_first_link_makes_the_account_and_signs_in(client):
    link = ask_for_link(client)
    assert not Coach.objects.exists()

    assert client.get(link).url == "/dashboard/"

    coach = Coach.objects.get()
    assert (coach.plan.name, coach.has_usable_password()) == ("Free", False)
    assert EmailAddress.objects.get(user=coach).verified
    assert is_signed_in(client)


def test_a_scanner_that_opens_the_link_first_uses_nothing_up(client):
    link = ask_for_link(client)
    scanner = Client()

    assert scanner.head(link).status_code == client.head(link).status_code == 200
    assert page(scanner.get(link)).select_one("main button").text == "Sign in"
    assert not is_signed_in(scanner)

    client.get(link)
    assert is_signed_in(client)


def test_the_link_works_in_another_browser_and_only_once(client):
    link = ask_for_link(client)
    phone = Client()

    phone.post(link)

    assert is_signed_in(phone)
    assert phone.get(link).url == "/dashboard/"
    assert client.get(link).status_code == client.post(link).status_code == 410
    assert not is_signed_in(client)


@pytest.mark.parametrize(("minutes", "works"), [(14, True), (16, False)])
def test_a_link_lasts_fifteen_minutes(client, minutes, works):
    link = ask_for_link(client)
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        client.post(link)
        assert is_signed_in(client) == works


def test_the_token_is_on_no_page_in_no_row_and_in_no_referer(client):
    sent = client.post("/sign-in/", {"email": "ann@example.com"}, follow=True)
    token = re.search(r"/sign-in/(\w+)", mail.outbox[0].body)[1]

    assert "printed in the terminal" in text_of(sent)
    assert token not in sent.text
    assert token not in str(list(SignInLink.objects.values()))
    assert Client().get(f"/sign-in/{token}")["Referrer-Policy"] == "strict-origin"


def test_a_logged_path_loses_its_token(client):
    link = ask_for_link(client)
    line = PlainFormatter().format(logging.makeLogRecord({"msg": "Failed: %s", "args": (link,)}))
    assert line.endswith("Failed: /sign-in/[token]")


def test_an_address_in_another_case_is_the_same_account():
    for typed in ("ann@example.com", " Ann@Example.COM "):
        Client().post(ask_for_link(Client(), typed))
    assert [coach.email for coach in Coach.objects.all()] == ["ann@example.com"]


def test_the_reply_does_not_tell_whether_an_account_exists(agent):
    known, unknown = (
        Client().post("/sign-in/", {"email": email}, follow=True)
        for email in (agent.owner.email, "nobody@example.com")
    )
    assert known.text == unknown.text


@pytest.mark.parametrize(
    ("asked", "reached"),
    [
        ("/limits/", "/limits/"),
        ("//elsewhere.example", "/dashboard/"),
        ("/\\elsewhere.example", "/dashboard/"),
        ("https://elsewhere.example/", "/dashboard/"),
        ("javascript:alert(1)", "/dashboard/"),
        ("/a\x00b", "/dashboard/"),
        pytest.param("/" + "語" * 1900, "/dashboard/", id="too long"),
    ],
)
def test_next_leads_only_to_our_own_pages(client, asked, reached):
    assert Client().post(ask_for_link(client, next=asked)).url == reached
    assert Client().post(ask_for_link(client, query={"next": asked})).url == reached


def test_requests_are_limited_for_each_address():
    statuses = [
        Client(REMOTE_ADDR=f"127.0.0.{n}").post("/sign-in/", {"email": "a@example.com"}).status_code
        for n in range(1, 7)
    ]
    assert statuses == [302] * 5 + [429]
    assert len(mail.outbox) == 5


def test_sixty_people_on_one_network_all_get_a_link():
    for number in range(60):
        Client().post("/sign-in/", {"email": f"c{number}@example.com"})
    assert len(mail.outbox) == 60


@pytest.mark.parametrize(
    ("network", "another"), [("127.0.0.1", "127.0.0.2"), ("2001:db8::{}", "2001:db8:1::1")]
)
def test_requests_are_limited_for_each_network(settings, network, another):
    settings.RATE_LIMITS = {"sign_in_link": {"network": "3/hour", "key": "1/hour"}}
    askers = [*((network.format(n), who) for n, who in enumerate("aaabcd")), (another, "d")]
    statuses = [
        Client(REMOTE_ADDR=source).post("/sign-in/", {"email": f"{who}@example.com"}).status_code
        for source, who in askers
    ]
    assert statuses == [302, 429, 429, 302, 302, 429, 302]


@pytest.mark.parametrize("typed", ["ann", "a@example.com\nBcc: b@example.com", "a" * 300 + "@x.io"])
def test_a_bad_address_is_explained_and_gets_no_mail(client, typed):
    assert page(client.post("/sign-in/", {"email": typed})).select(".field-error")
    assert not mail.outbox


def test_a_mail_server_that_is_down_is_the_sites_fault_however_often_one_asks(
    client, settings, unused_port
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", unused_port

    responses = [client.post("/sign-in/", {"email": "ann@example.com"}) for _ in range(6)]

    assert {response.status_code for response in responses} == {503}
    assert "on our side" in text_of(responses[-1])


def test_the_link_names_the_public_address(client, settings):
    settings.SITE_URL = "https://sideline.example"
    client.post("/sign-in/", {"email": "ann@example.com"})
    assert "\nhttps://sideline.example/sign-in/" in mail.outbox[0].body


def test_a_suspended_coach_cannot_sign_in(client, agent):
    Coach.objects.update(is_active=False)
    assert "suspended" in text_of(client.post(ask_for_link(client)))
    assert not is_signed_in(client)


def test_signing_out_needs_a_post(owner):
    owner.get("/sign-out/")
    assert is_signed_in(owner)
    owner.post("/sign-out/")
    assert not is_signed_in(owner)


def test_the_admin_has_no_password_form(owner, stranger):
    assert stranger.get("/admin/", follow=True).request["PATH_INFO"] == "/sign-in/"
    assert owner.get("/admin/", follow=True).status_code == 403
