"""Subscriptions that Stripe calls active or past due, and that should give no plan or end."""

import pytest

from accounts.models import Coach
from billing.tasks import sync_due_customers
from moderation.models import Flag
from tests.billing.paying import page_says, plan, subscribe
from tests.screening import act, staff_client


def set_active(coach, is_active):
    staff, address = staff_client(), f"/admin/accounts/coach/{coach.pk}/change/"
    typed = {"plan": Coach.objects.get(pk=coach.pk).plan_id, "is_active": "on" if is_active else ""}
    assert staff.post(address, typed).status_code == 302
    sync_due_customers()


@pytest.mark.parametrize(
    ("charge", "reverse", "reason"),
    [
        ("pending", lambda stripe: stripe.void_invoice(), "did not go through"),
        ("succeeded", lambda stripe: stripe.refund(stripe.every("charge")[0]), "was refunded"),
        ("succeeded", lambda stripe: stripe.dispute(stripe.every("charge")[0]), "was disputed"),
    ],
)
def test_a_payment_that_is_undone_ends_the_plan_and_its_billing_until_it_is_bought_again(
    stripe, owner, charge, reverse, reason
):
    subscription = subscribe(stripe, owner, charge)
    assert plan() == "Club"
    stripe.pass_days(4)
    reverse(stripe)
    assert (subscription["status"], plan()) == ("active", "Free")
    assert subscription["cancel_at_period_end"]
    assert f"has ended, because a payment {reason}." in page_says(owner)
    stripe.pass_days(1)
    subscribe(stripe, owner)
    assert (subscription["status"], plan()) == ("canceled", "Club")
    assert "has ended" not in page_says(owner)


def test_a_renewal_whose_bank_debit_is_given_up_ends_the_plan(stripe, owner):
    stripe.renew(subscribe(stripe, owner), "pending")
    stripe.void_invoice()
    assert plan() == "Free"


def test_a_part_refund_an_earlier_periods_refund_or_an_inquiry_leaves_the_plan(stripe, owner):
    subscription = stripe.renew(subscribe(stripe, owner))
    latest, earlier = stripe.every("charge")
    stripe.refund(earlier)
    stripe.refund(latest, in_full=False)
    stripe.dispute(latest, "warning_needs_response")
    assert (plan(), subscription["cancel_at_period_end"]) == ("Club", False)


def test_a_renewal_that_staff_waive_leaves_the_plan(stripe, owner):
    stripe.renew(subscribe(stripe, owner), charge=None)
    stripe.void_invoice()
    assert plan() == "Club"


@pytest.mark.parametrize(("result", "then"), [("won", "Club"), ("lost", "Free")])
def test_a_dispute_of_an_earlier_period_ends_the_plan_unless_it_is_won(stripe, owner, result, then):
    subscription = stripe.renew(subscribe(stripe, owner))
    dispute = stripe.dispute(stripe.every("charge")[1])
    assert plan() == "Free"
    stripe.close_dispute(dispute, result)
    assert (plan(), subscription["cancel_at_period_end"]) == (then, result == "lost")


def test_a_plan_that_is_14_days_past_due_ends_until_it_is_paid(stripe, owner):
    subscription = stripe.renew(subscribe(stripe, owner), "failed")
    assert "for up to 14 days" in page_says(owner)
    for days, expected in ((13, "Club"), (1, "Free")):
        stripe.pass_days(days)
        sync_due_customers()
        assert plan() == expected
    stripe.renew(subscription, "failed")
    assert plan() == "Free" and "last payment failed" in page_says(owner)
    stripe.renew(subscription)
    assert plan() == "Club"


def test_a_suspended_payer_is_not_billed_again(stripe, agent, owner):
    subscription = subscribe(stripe, owner)
    act(staff_client(), "suspend", Flag.objects.create(source="save", coach=agent.owner))
    sync_due_customers()
    assert (subscription["status"], plan()) == ("active", "Club")
    stripe.renew(subscription)
    assert (len(stripe.every("charge")), plan()) == (1, "Free")


@pytest.mark.parametrize("had_cancelled", [False, True])
def test_lifting_a_suspension_undoes_our_stop_and_never_the_coachs_own(
    stripe, agent, owner, had_cancelled
):
    subscription = stripe.change(subscribe(stripe, owner), cancel_at_period_end=had_cancelled)
    set_active(agent.owner, False)
    assert subscription["cancel_at_period_end"]
    set_active(agent.owner, True)
    assert subscription["cancel_at_period_end"] == had_cancelled
    owner.force_login(Coach.objects.get(pk=agent.owner_id))
    assert ("It is cancelled" if had_cancelled else "It renews on") in page_says(owner)
    stripe.change(subscription, cancel_at_period_end=True)
    assert subscription["cancel_at_period_end"]
