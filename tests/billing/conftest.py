import pytest

from accounts.models import Plan
from tests.billing.paying import send
from tests.support.stripe_stand_in import KEY, WEBHOOK_SECRET, StripeStandIn


@pytest.fixture(scope="module")
def _stripe():
    with StripeStandIn() as server:
        yield server


@pytest.fixture
def stripe(_stripe, settings, db):
    settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRET = KEY, WEBHOOK_SECRET
    settings.STRIPE_API_BASE = _stripe.url
    Plan.objects.filter(name="Club").update(stripe_price="price_club", price_in_words="$9 a month")
    _stripe.reset()
    _stripe.deliver = send
    return _stripe
