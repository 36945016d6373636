import httpx2
from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.operations.test_restart import rows
from tests.processes import Site
from tests.support.stripe_stand_in import KEY, WEBHOOK_SECRET, StripeStandIn, signed

FOR_SALE = """
UPDATE accounts_plan SET stripe_price = 'price_club', price_in_words = '$9 a month'
WHERE name = 'Club'
"""


def test_a_coach_buys_a_plan_cancels_and_keeps_it_to_the_periods_end(tab, tmp_path):
    keys = {"STRIPE_SECRET_KEY": KEY, "STRIPE_WEBHOOK_SECRET": WEBHOOK_SECRET}

    def send(event, secret=WEBHOOK_SECRET):
        body, signature = signed(event, secret)
        headers = {"Stripe-Signature": signature}
        return httpx2.post(f"{site.url}/stripe/webhook/", content=body, headers=headers).status_code

    def expect_allowance(matches):
        assert (
            f"{matches} of {matches} matches left"
            in tab.request.get(f"{site.url}/dashboard/").text()
        )

    with (
        StripeStandIn() as stripe,
        Site(tmp_path, **keys, STRIPE_API_BASE=stripe.url) as site,
    ):
        rows(site, FOR_SALE)
        sign_up(tab, site)
        tab.get_by_role("link", name="Account").click()
        tab.get_by_role("link", name="Free plan").click()
        tab.get_by_role("button", name="Buy Club").click()
        tab.get_by_role("button", name="Pay").click()
        expect(tab.get_by_text("It renews on")).to_be_visible()
        expect_allowance(50)

        assert send(stripe.events[0], "whsec_guess") == 400
        stripe.deliver = send
        tab.get_by_role("button", name="Manage billing").click()
        tab.get_by_role("button", name="Cancel").click()
        expect(tab.get_by_text("You keep it until")).to_be_visible()
        expect_allowance(50)
        stripe.change(stripe.every("subscription")[0], "deleted", status="canceled")
        expect_allowance(10)
