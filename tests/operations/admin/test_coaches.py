from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core import mail
from django.core.management import CommandError, call_command

from accounts.models import Coach, Plan
from tests.accounts.test_sign_in import ask_for_link, is_signed_in
from tests.making import text_of
from tests.screening import QUEUE, act

COACHES = "/admin/accounts/coach/"


def test_the_first_staff_member_is_made_by_a_command_and_signs_in_by_link(db, client):
    call_command("staff", " Ann@Example.com", stdout=StringIO())
    assert client.get(QUEUE, follow=True).request["PATH_INFO"] == "/sign-in/"
    client.get(ask_for_link(client, "ann@example.com"))
    assert client.get(QUEUE).status_code == 200


def test_the_staff_command_refuses_what_is_not_an_address(db):
    with pytest.raises(CommandError, match="does not look like an email"):
        call_command("staff", "ann")


def test_staff_can_send_a_coach_their_data_and_cannot_read_it(agent, staff):
    act(staff, "send_data_link", agent.owner, at=COACHES)
    (sent,) = mail.outbox
    assert sent.to == ["ann@example.com"]
    assert "/account/data.json" in sent.body
    assert staff.get("/account/data.json").json()["agents"] == []
    assert LogEntry.objects.count() == 1


def test_staff_delete_an_account_only_after_confirming(agent, staff):
    assert "cannot be undone" in text_of(act(staff, "delete_accounts", agent.owner, at=COACHES))
    assert Coach.objects.filter(email="ann@example.com").exists()
    act(staff, "delete_accounts", agent.owner, at=COACHES, sure="yes")
    assert not Coach.objects.filter(email="ann@example.com").exists()
    assert LogEntry.objects.get().is_deletion()


def test_the_log_outlives_a_staff_member_without_their_address(agent, staff):
    act(staff, "send_data_link", agent.owner, at=COACHES)
    staff.post("/account/delete/", {"sure": "on"})
    author = LogEntry.objects.get().user
    assert author.email != "staff@example.com"
    assert not author.is_active


def test_past_the_days_sign_up_cap_only_newcomers_are_turned_away(agent, client):
    Plan.objects.update(sign_ups_a_day=2)
    for email, gets_in in (("bo", True), ("cy", False), ("ann", True)):
        client.logout()
        client.get(ask_for_link(client, f"{email}@example.com"))
        assert is_signed_in(client) == gets_in
    assert Coach.objects.count() == 2
