import time
from itertools import permutations
from threading import Barrier, Event, Thread

import pytest
from django.db import connection
from django.test import Client

from accounts.allowance import matches_left
from accounts.models import Coach, Plan
from billing.models import Customer, PlanRequest
from billing.tasks import close_customers
from tests.billing.paying import lose_events, page_says, plan, post, press_buy, send, subscribe
from tests.leaving import delete_account, erase
from tests.making import text_of
from tests.screening import act, staff_client
from tests.support.stripe_stand_in import checked, signed


def larger_plan():
    larger = Plan.objects.get(name="Club")
    larger.pk, larger.name, larger.stripe_price, larger.agents = None, "Bigger", "", 9
    larger.save()
    return larger


def test_a_cancelled_plan_lasts_to_the_periods_end(stripe, owner, rival):
    assert "Club $9 a month" in page_says(owner)
    subscription = subscribe(stripe, owner)
    limits = {each.email: matches_left(each).limit for each in Coach.objects.all()}
    assert limits == {"ann@example.com": 50, "bo@example.com": 10}
    assert "It renews on" in page_says(owner)
    stripe.change(subscription, cancel_at_period_end=True)
    assert plan() == "Club" and "You keep it until" in page_says(owner)
    stripe.change(subscription, cancel_at_period_end=False, cancel_at=int(time.time()) + 60)
    assert plan() == "Club" and "You keep it until" in page_says(owner)
    stripe.change(subscription, "deleted", status="canceled")
    assert plan() == "Free" and "Buy Club" in page_says(owner)


def test_coming_back_from_the_checkout_gives_the_plan_only_if_stripe_was_paid(stripe, owner):
    lose_events(stripe)
    press_buy(owner)
    (session,) = stripe.every("checkout.session")
    assert "as soon as Stripe confirms" in text_of(owner.get(session["success_url"]))
    assert plan() == "Free"
    stripe.pay(session)
    assert "Your plan It renews on" in text_of(owner.get(session["success_url"]))
    assert plan() == "Club"


def test_coming_back_from_the_portal_shows_what_was_done_there(stripe, owner):
    subscription = subscribe(stripe, owner)
    lose_events(stripe)
    owner.post("/account/plan/portal/")
    stripe.change(subscription, cancel_at_period_end=True)
    (session,) = stripe.every("billing_portal.session")
    assert "It is cancelled" in text_of(owner.get(session["return_url"]))


def test_a_forged_old_or_altered_webhook_changes_nothing(stripe, owner):
    lose_events(stripe)
    subscribe(stripe, owner)
    (event,) = stripe.events
    body, signature = signed(event)
    forgeries = [signed(event, "whsec_guess"), signed(event, age=3600), (f"{body} ", signature)]
    forgeries += [(body, ""), (body, "t=x"), (body, f"t={int(time.time())},v1=é"), (b"\xff", "t=1")]
    assert {post(*each) for each in forgeries} == {400}
    assert plan() == "Free"
    assert (post(body, signature), plan()) == (200, "Club")


def test_events_that_come_twice_late_or_out_of_order_leave_what_stripe_says_now(stripe, owner):
    subscription = subscribe(stripe, owner)
    lose_events(stripe)
    stripe.change(subscription, status="past_due")
    stripe.change(subscription, "deleted", status="canceled")
    for events in permutations(stripe.events):
        assert {(send(event), plan()) for event in events} == {(200, "Free")}
    subscribe(stripe, owner)
    assert (send(stripe.events[2]), plan()) == (200, "Club")


@pytest.mark.django_db(transaction=True)
def test_a_slow_reading_does_not_undo_a_later_one(stripe, owner):
    subscription, stalled, overtaken = subscribe(stripe, owner), Event(), Event()

    def stall_once(route):
        if route == "GET /v1/subscriptions" and not stalled.is_set():
            stalled.set()
            overtaken.wait(30)

    stripe.before_answer = stall_once
    slow = Thread(target=lambda: (send(stripe.events[0]), connection.close()))
    slow.start()
    assert stalled.wait(30)
    stripe.change(subscription, "deleted", status="canceled")
    overtaken.set()
    slow.join()
    assert plan() == "Free"


def test_after_a_failed_renewal_the_plan_stays_until_stripe_gives_up(stripe, owner):
    subscription = stripe.change(subscribe(stripe, owner), status="past_due")
    assert plan() == "Club" and "last payment failed" in text_of(owner.get("/dashboard/"))
    stripe.change(subscription, status="unpaid")
    assert plan() == "Free" and "last payment failed" in page_says(owner)
    stripe.change(subscription, status="active")
    assert plan() == "Club" and "failed" not in page_says(owner)


def test_no_stripe_event_takes_away_a_plan_that_staff_gave(stripe, owner):
    gift, bigger = Plan.objects.create(name="Gift"), larger_plan()
    Coach.objects.update(plan=gift)
    stripe.change(subscribe(stripe, owner), "deleted", status="canceled")
    assert plan() == "Gift"
    subscription = subscribe(stripe, owner)
    Coach.objects.update(plan=bigger)
    for status in ("active", "canceled"):
        stripe.change(subscription, status=status)
        assert plan() == "Bigger"


def test_the_plan_follows_the_subscribers_choice_through_changes_of_price(stripe, owner):
    subscription = subscribe(stripe, owner)
    Plan.objects.filter(name="Club").update(stripe_price="price_dearer")
    stripe.change(subscription)
    assert plan() == "Club"
    Plan.objects.create(name="League", stripe_price="price_league")
    subscription["items"]["data"][0]["price"]["id"] = "price_league"
    stripe.change(subscription)
    assert plan() == "League"
    Plan.objects.filter(name="League").update(stripe_price="price_dearest")
    stripe.change(subscription)
    assert plan() == "League"
    stripe.change(subscription, status="canceled")
    assert plan() == "Free"


def test_two_tabs_cannot_pay_twice(stripe, owner):
    lose_events(stripe)
    press_buy(owner)
    subscribe(stripe, owner)
    assert [each["status"] for each in stripe.every("checkout.session")] == ["complete", "expired"]
    assert press_buy(owner)["Refresh"].endswith(stripe.every("billing_portal.session")[0]["url"])
    assert len(stripe.every("customer")) == 1


@pytest.mark.django_db(transaction=True)
def test_buy_in_three_tabs_at_once_leaves_one_checkout_open(stripe, owner):
    press_buy(owner)
    together, answers = Barrier(3), []
    stripe.before_request = lambda route: (
        route == "POST /v1/checkout/sessions" and together.wait(30)
    )

    def press():
        tab = Client()
        tab.cookies = owner.cookies
        answers.append("Refresh" in press_buy(tab))
        connection.close()

    tabs = [Thread(target=press) for _ in range(3)]
    for tab in tabs:
        tab.start()
    for tab in tabs:
        tab.join()
    assert (answers, len(stripe.every("checkout.session", status="open"))) == ([True] * 3, 1)


def test_a_payment_in_another_tab_during_buy_leaves_no_checkout_open(stripe, owner):
    lose_events(stripe)
    press_buy(owner)
    (first,) = stripe.every("checkout.session")
    stripe.before_request = lambda route: (
        route.endswith("/expire") and first["status"] == "open" and stripe.pay(first)
    )
    assert press_buy(owner)["Refresh"].endswith(stripe.every("billing_portal.session")[0]["url"])
    assert not stripe.every("checkout.session", status="open")


def test_deleting_an_account_stops_its_payments_even_if_stripe_is_down_then(stripe, owner):
    subscription = subscribe(stripe, owner)
    assert "subscription is cancelled at once" in text_of(owner.get("/account/delete/"))
    stripe.is_down = True
    delete_account(owner)
    erase()
    close_customers()
    assert (subscription["status"], Coach.objects.count()) == ("active", 0)
    assert send(stripe.events[0]) == 200
    stripe.is_down = False
    stripe.deleted.add(Customer.objects.create(stripe_id="id_0").stripe_id)
    close_customers()
    assert (subscription["status"], stripe.every("customer")) == ("canceled", [])
    assert not Customer.objects.exists()


def test_an_outage_at_stripe_is_reported_with_no_change_of_plan(stripe, owner):
    subscribe(stripe, owner)
    stripe.is_down = True
    assert "nothing was charged" in text_of(owner.post("/account/plan/portal/", follow=True))
    assert (send(stripe.events[0]), plan()) == (503, "Club")


def test_only_its_owner_reaches_a_portal(stripe, owner, visitor):
    subscribe(stripe, owner)
    assert "Refresh" not in visitor.post("/account/plan/portal/")


def test_only_a_priced_plan_is_for_sale(stripe, owner):
    assert press_buy(owner, "Free").status_code == 404


def test_billing_is_off_with_no_keys(stripe, owner, settings):
    settings.STRIPE_SECRET_KEY = settings.STRIPE_WEBHOOK_SECRET = ""
    assert (press_buy(owner).status_code, post(*signed({}, ""))) == (404, 404)
    assert "$" not in page_says(owner) + text_of(owner.get("/limits/"))


@pytest.mark.parametrize(
    "query", ["mood=subscription", "mode=monthly", "line_items[0][quantity]=many"]
)
def test_the_stand_in_refuses_what_the_sdks_types_do_not_allow(query):
    with pytest.raises(TypeError):
        checked("POST /v1/checkout/sessions", query)


def test_a_customer_who_is_deleted_at_stripe_loses_the_plan_and_can_buy_again(stripe, owner):
    subscription = subscribe(stripe, owner)
    stripe.delete_customer(subscription["customer"])
    stripe.change(subscription, "deleted", status="canceled")
    assert plan() == "Free"
    subscribe(stripe, owner)
    assert plan() == "Club"


def test_a_move_of_many_coaches_leaves_those_who_pay(stripe, owner):
    subscribe(stripe, owner)
    chosen = {"_selected_action": Coach.objects.values_list("pk", flat=True)}
    action = {"action": f"move_to_{Plan.objects.get(name='Free').pk}", **chosen}
    moved = staff_client().post("/admin/accounts/coach/", action, follow=True)
    assert plan() == "Club" and "they pay for: ann@example.com" in text_of(moved)


def test_staff_cannot_give_a_payer_a_plan_that_allows_less(stripe, owner):
    subscribe(stripe, owner)
    staff, small = staff_client(), Plan.objects.create(name="Small", matches_a_day=99)
    owner.post(f"/account/plan/{small.pk}/ask/")
    granted = act(staff, "grant", PlanRequest.objects.get(), "/admin/billing/planrequest/")
    address = f"/admin/accounts/coach/{Customer.objects.get().coach_id}/change/"
    edited = staff.post(address, {"plan": small.pk, "is_active": "on"})
    for answer in (granted, edited):
        assert "They pay for Club, and Small allows less" in text_of(answer)
    assert plan() == "Club"


def test_staff_can_give_a_payer_a_larger_plan(stripe, owner):
    subscribe(stripe, owner)
    owner.post(f"/account/plan/{larger_plan().pk}/ask/")
    act(staff_client(), "grant", PlanRequest.objects.get(), "/admin/billing/planrequest/")
    assert plan() == "Bigger"


def test_a_payer_who_is_on_a_smaller_plan_gets_back_what_they_pay_for(stripe, owner):
    subscription = subscribe(stripe, owner)
    Coach.objects.update(plan=Plan.objects.get(name="Free"))
    stripe.change(subscription)
    assert plan() == "Club"
