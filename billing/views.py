from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import absolute_url
from accounts.models import Plan
from accounts.throttle import SITE_AT_FAULT, within_limit
from billing import gateway, plan_requests, subscriptions
from billing.models import Customer, PlanRequest
from billing.sync import sync_customer


@never_cache
@login_required
def plan_page(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    customer = Customer.objects.filter(coach=coach).first() if gateway.is_enabled() else None
    is_back = "paid" in request.GET or "managed" in request.GET
    # It is counted apart from the buttons, since the page asks again while it waits.
    if customer and is_back and within_limit(request, "stripe", f"back:{coach.pk}"):
        with suppress(gateway.StripeFailed):
            sync_customer(customer.stripe_id)
        coach.refresh_from_db()
        customer = Customer.objects.filter(coach=coach).first()
    context = {
        "plans": Plan.objects.all(),
        "customer": customer,
        "is_awaited": "paid" in request.GET and customer and customer.status in ("", "incomplete"),
        "asked": PlanRequest.objects.filter(coach=coach).first(),
    }
    return render(request, "billing/plan.html", context)


@require_POST
@login_required(redirect_field_name=None)
def buy(request: HttpRequest, plan_id: int) -> HttpResponse:
    coach, plan = signed_in(request), get_object_or_404(Plan, pk=plan_id)
    if not (gateway.is_enabled() and plan.stripe_price):
        raise Http404
    if not coach.has_email:
        messages.info(request, "Add an email address first, for your receipts.")
        return redirect("add-email")
    return _go_to_stripe(request, lambda back: subscriptions.url_to_buy(coach, plan, back))


@require_POST
@login_required(redirect_field_name=None)
def portal(request: HttpRequest) -> HttpResponse:
    if not gateway.is_enabled():
        raise Http404
    customer = get_object_or_404(Customer, coach=signed_in(request))
    return _go_to_stripe(request, lambda back: subscriptions.portal_url(customer, back))


def _go_to_stripe(request: HttpRequest, url_for: Callable[[str], str]) -> HttpResponse:
    is_allowed = within_limit(request, "stripe", str(request.user.pk))
    try:
        if is_allowed:
            url = url_for(absolute_url(request, reverse("plan")))
            # Not a redirect: the site's security policy lets no form lead to another host.
            response = render(request, "billing/leaving.html", {"url": url})
            response["Refresh"] = f"0; url={url}"
            return response
        refusal = SITE_AT_FAULT if is_allowed is None else "That is a lot of tries. Wait a minute."
    except gateway.StripeFailed as failure:
        refusal = f"{failure} Please try again soon."
    messages.error(request, refusal)
    return redirect("plan")


@require_POST
@login_required(redirect_field_name=None)
def ask(request: HttpRequest, plan_id: int) -> HttpResponse:
    coach, plan = signed_in(request), get_object_or_404(Plan, pk=plan_id)
    if plan != coach.plan:
        plan_requests.ask_for(coach, plan)
    return redirect("plan")


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    if not gateway.is_enabled():
        raise Http404
    try:
        signature = request.headers.get("Stripe-Signature", "")
        if stripe_id := gateway.customer_in_event(request.body, signature):
            sync_customer(stripe_id)
    except gateway.BadSignature:
        return HttpResponse("The signature does not match.", "text/plain", HTTPStatus.BAD_REQUEST)
    except gateway.StripeFailed:
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
    return HttpResponse()
