import re

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Coach, Plan
from billing.models import PlanRequest
from tests.making import form_data, text_of
from tests.screening import staff_client

REQUESTS = "/admin/billing/planrequest/"


@pytest.fixture
def club(db):
    return Plan.objects.get(name="Club")


def act(page, action, rows):
    staff_client().post(page, {"action": action, "_selected_action": [row.pk for row in rows]})


def test_coaches_ask_for_a_plan_and_each_reads_the_answer(club, agent, owner, other_coach):
    for client in (owner, owner, other_coach):
        asked = client.post(f"/account/plan/{club.pk}/ask/", follow=True)
        assert "You have asked staff" in text_of(asked)
    assert "2 waiting" in text_of(staff_client().get("/admin/operations/"))
    act(REQUESTS, "grant", PlanRequest.objects.filter(coach=agent.owner))
    act(REQUESTS, "decline", PlanRequest.objects.all())
    assert "on the Club plan" in text_of(owner.get("/account/"))
    assert "Staff have said no" in text_of(other_coach.get("/account/plan/"))


def test_staff_move_many_coaches_at_once_and_each_move_is_logged(club, agent, rival):
    Plan.objects.filter(pk=club.pk).update(name="100% Club")
    act("/admin/accounts/coach/", f"move_to_{club.pk}", [agent.owner, rival.owner])
    assert Coach.objects.filter(plan=club).count() == LogEntry.objects.count() == 2


def test_the_admin_shows_what_a_plan_can_cost_and_more_allowance_costs_more(club, gemini):
    def dollars():
        shown = text_of(staff_client().get("/admin/accounts/plan/"))
        return [float(each) for each in re.findall(r"\$([\d.]+) a day", shown)]

    free, paid = dollars()
    Plan.objects.filter(pk=club.pk).update(lab_calls_a_day=club.lab_calls_a_day + 1000)
    assert 0 < free < paid == pytest.approx(dollars()[1] - 1.33, abs=0.011)


@pytest.mark.parametrize(("costs", "status"), [('{"mole": 0}', 200), ("", 302)])
def test_a_plans_costs_are_checked_and_may_be_left_empty(club, gemini, costs, status):
    staff, address = staff_client(), f"/admin/accounts/plan/{club.pk}/change/"
    typed = form_data(staff.get(address), "costs") | {"costs": costs}
    assert staff.post(address, typed).status_code == status
