"""Reading Stripe with no event to prompt it: each day, after a restore, and with a wrong key."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Coach, Plan
from billing.models import Customer
from billing.tasks import close_customers, sync_all_customers, sync_due_customers
from operations.doctor.money import check_billing
from operations.tasks import send_alerts
from tests.billing.paying import lose_events, plan, press_buy, send, subscribe
from tests.leaving import delete_account, erase
from tests.making import text_of
from tests.screening import act, staff_client
from tests.support.stripe_stand_in import KEY, OTHER_MODES_KEY

CUSTOMERS = "/admin/billing/customer/"


def pass_hours(hours):
    Customer.objects.update(read_at=F("read_at") - timedelta(hours=hours))


def go_back_to_before_buying():
    Customer.objects.all().delete()
    Coach.objects.update(plan=Plan.objects.get(name="Free"))


def give_the_id_to(email):
    Coach.objects.update(email=email, joined_at=timezone.now())


def doctor():
    return "\n".join(map(str, check_billing()))


@pytest.fixture
def told(settings, mailoutbox):
    settings.OPERATOR_EMAIL = "operator@example.com"

    def told():
        send_alerts()
        return [mail.body for mail in mailoutbox if "payments" in mail.subject]

    return told


def test_a_lost_event_is_made_up_for_by_the_daily_reading(stripe, owner):
    lose_events(stripe)
    subscription = subscribe(stripe, owner)
    for hours, expected in ((23, "Free"), (1, "Club")):
        pass_hours(hours)
        assert (sync_due_customers(), plan()) == (0, expected)
    stripe.change(subscription, "deleted", status="canceled")
    pass_hours(24)
    assert (sync_due_customers(), plan()) == (0, "Free")


def test_every_customer_is_read_after_a_restore_even_if_stripe_is_down_at_first(stripe, owner):
    subscription = subscribe(stripe, owner)
    lose_events(stripe)
    stripe.change(subscription, "deleted", status="canceled")
    stripe.is_down = True
    assert (sync_all_customers(), plan()) == (1, "Club")
    stripe.is_down = False
    assert (sync_due_customers(), plan()) == (0, "Free")


@pytest.mark.slow
def test_everyone_is_counted_as_unread_when_stripe_cannot_be_reached(
    stripe, owner, other_coach, settings, unused_port
):
    for client in (owner, other_coach):
        subscribe(stripe, client)
    settings.STRIPE_API_BASE = f"http://127.0.0.1:{unused_port}"
    assert sync_all_customers() == 2


def test_with_no_keys_nobody_is_read(stripe, owner, settings):
    subscribe(stripe, owner)
    settings.STRIPE_SECRET_KEY, asked = "", []
    stripe.before_request = asked.append
    assert (sync_all_customers(), sync_due_customers(), asked) == (0, 0, [])


@pytest.mark.parametrize("by", ["restore", "hourly task", "event", "buy"])
def test_a_customer_made_after_the_backup_is_found_again(stripe, owner, by):
    subscribe(stripe, owner)
    for number in range(100):
        stripe.answer("POST /v1/customers", "", {"email": f"{number}@example.com"})
    go_back_to_before_buying()
    {
        "restore": sync_all_customers,
        "hourly task": sync_due_customers,
        "event": lambda: send(stripe.events[0]),
        "buy": lambda: press_buy(owner),
    }[by]()
    assert (plan(), len(stripe.every("checkout.session"))) == ("Club", 1)


def test_a_customer_is_found_again_after_the_site_has_moved(stripe, owner, settings):
    subscribe(stripe, owner)
    go_back_to_before_buying()
    settings.SITE_URL = "http://moved.example"
    assert (sync_all_customers(), plan()) == (0, "Club")


def test_a_customer_with_no_metadata_gets_it_at_the_next_reading(stripe, owner):
    subscribe(stripe, owner)
    stripe.every("customer")[0]["metadata"] = {}
    sync_all_customers()
    go_back_to_before_buying()
    assert (sync_all_customers(), plan()) == (0, "Club")


def test_a_reused_id_gets_nobody_elses_subscription_and_staff_are_told(stripe, owner, told):
    subscribe(stripe, owner)
    go_back_to_before_buying()
    give_the_id_to("new@example.com")
    (customer,) = stripe.every("customer")
    customer["email"] = "new@example.com"
    assert (sync_all_customers(), send(stripe.events[0])) == (0, 200)
    close_customers()
    assert (Coach.objects.get().plan.name, stripe.every("customer")) == ("Free", [customer])
    assert f"Stripe still bills {customer['id']}" in told()[0]


def test_a_payer_whose_account_a_restore_lost_gets_the_plan_on_signing_up_again(stripe, owner):
    subscribe(stripe, owner)
    go_back_to_before_buying()
    give_the_id_to("new@example.com")
    sync_all_customers()
    Coach.objects.create(email="ann@example.com", plan=Plan.objects.get(name="Free"))
    assert (sync_due_customers(), plan(), doctor()[:2]) == (0, "Club", "ok")


def test_another_sites_customer_is_left_alone_even_with_the_same_id_and_email(
    stripe, owner, settings, told
):
    subscribe(stripe, owner)
    go_back_to_before_buying()
    give_the_id_to("ann@example.com")
    settings.SITE_URL = "http://other.example"
    assert (sync_all_customers(), send(stripe.events[0])) == (0, 200)
    assert (plan(), Customer.objects.count(), told()) == ("Free", 0, [])


def test_a_key_of_the_wrong_mode_ends_no_plan_and_staff_are_told_once(
    stripe, owner, settings, told
):
    subscribe(stripe, owner)
    settings.STRIPE_SECRET_KEY = OTHER_MODES_KEY
    pass_hours(24)
    assert (sync_due_customers(), send(stripe.events[0])) == (1, 503)
    assert "no record of you" in text_of(press_buy(owner))
    assert plan() == "Club" and "another mode" in told()[0] and len(told()) == 1
    assert doctor().startswith("FAULT")
    settings.STRIPE_SECRET_KEY = KEY
    assert (sync_due_customers(), doctor()[:2]) == (0, "ok")


def test_a_leavers_row_stays_under_a_key_of_the_wrong_mode(stripe, owner, settings, told):
    subscription = subscribe(stripe, owner)
    settings.STRIPE_SECRET_KEY = OTHER_MODES_KEY
    delete_account(owner)
    erase()
    close_customers()
    assert Customer.objects.count() == 1 and "another mode" in told()[0]
    settings.STRIPE_SECRET_KEY = KEY
    close_customers()
    assert (subscription["status"], Customer.objects.count()) == ("canceled", 0)


def test_staff_can_forget_only_a_customer_that_stripe_does_not_know(stripe, owner, settings):
    subscribe(stripe, owner)
    staff, customer = staff_client(), Customer.objects.get()
    assert "stays" in text_of(act(staff, "forget", customer, CUSTOMERS))
    settings.STRIPE_SECRET_KEY = OTHER_MODES_KEY
    sync_all_customers()
    act(staff, "forget", customer, CUSTOMERS)
    assert (plan(), doctor()[:2]) == ("Free", "ok")


def test_doctor_says_ok_only_while_readings_are_fresh_and_stripe_answers(stripe, owner, settings):
    subscribe(stripe, owner)
    assert doctor().startswith("ok")
    pass_hours(28)
    assert doctor() == "FAULT billing   The daily reading of Stripe is late for 1 customer."
    Customer.objects.update(read_at=None)
    assert doctor().startswith("note")
    sync_due_customers()
    settings.STRIPE_SECRET_KEY = "sk_test_revoked"
    assert doctor().startswith("FAULT billing   Stripe refuses the key")
