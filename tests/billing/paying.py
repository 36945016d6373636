from django.test import Client

from accounts.models import Coach, Plan
from tests.making import text_of
from tests.support.stripe_stand_in import signed


def post(body, signature):
    client, headers = Client(enforce_csrf_checks=True), {"Stripe-Signature": signature}
    return client.post("/stripe/webhook/", body, "application/json", headers=headers).status_code


def send(event):
    return post(*signed(event))


def press_buy(client, plan="Club"):
    return client.post(f"/account/plan/{Plan.objects.get(name=plan).pk}/buy/", follow=True)


def subscribe(stripe, client, charge="succeeded"):
    press_buy(client)
    return stripe.pay(stripe.every("checkout.session")[0], charge)


def plan():
    return Coach.objects.get(email="ann@example.com").plan.name


def page_says(client):
    return text_of(client.get("/account/plan/"))


def lose_events(stripe):
    stripe.deliver = lambda event: None
