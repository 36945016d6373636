"""A stand-in for Stripe on loopback: the few requests that Sideline makes, and two pages.

It refuses any request that does not fit the SDK's own types for it.
"""

import json
import re
import threading
import time
import typing
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from itertools import count
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from urllib.parse import parse_qsl, urlsplit

from stripe import StripeContext, WebhookSignature, params
from stripe.params import billing_portal, checkout
from typing_extensions import is_typeddict

from referee.shapes import JsonObject
from tests.support.background_server import BackgroundServer

KEY, WEBHOOK_SECRET = "sk_test_stand_in", "whsec_stand_in"
OTHER_MODES_KEY = "sk_live_stand_in"
DAY, PERIOD_DAYS = 24 * 3600, 30
# The SDK imports these only for type checkers, or in another module.
NAMES_IN_HINTS = {"StripeContext": StripeContext, **vars(typing)}
PARAMETERS = {
    "POST /v1/customers": params.CustomerCreateParams,
    "GET /v1/customers": params.CustomerListParams,
    "GET /v1/customers/ID": params.CustomerRetrieveParams,
    "POST /v1/customers/ID": params.CustomerUpdateParams,
    "DELETE /v1/customers/ID": params.CustomerDeleteParams,
    "POST /v1/subscriptions/ID": params.SubscriptionUpdateParams,
    "DELETE /v1/subscriptions/ID": params.SubscriptionCancelParams,
    "GET /v1/invoices": params.InvoiceListParams,
    "GET /v1/charges": params.ChargeListParams,
    "GET /v1/charges/ID": params.ChargeRetrieveParams,
    "GET /v1/disputes": params.DisputeListParams,
    "GET /v1/subscriptions": params.SubscriptionListParams,
    "GET /v1/checkout/sessions": checkout.SessionListParams,
    "POST /v1/checkout/sessions": checkout.SessionCreateParams,
    "POST /v1/checkout/sessions/ID/expire": checkout.SessionExpireParams,
    "POST /v1/billing_portal/sessions": billing_portal.SessionCreateParams,
}


def checked(route: str, query: str) -> Any:
    """From `a[0][b]=c` to what the SDK was given. Raises TypeError."""
    tree: JsonObject = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        *path, last = re.findall(r"[^\[\]]+", name)
        node = tree
        for key in path:
            node = node.setdefault(key, {})
        node[last] = value
    return _fitted(tree, PARAMETERS[route])


def _fitted(value: Any, kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        # Each list of words also takes any `str`, which would let a wrong word through.
        has_words = any(get_origin(part) is Literal for part in parts)
        for part in parts:
            with suppress(TypeError):
                return _fitted(value, None if has_words and part is str else part)
    elif is_typeddict(kind) and isinstance(value, dict):
        hints = get_type_hints(kind, localns=NAMES_IN_HINTS)
        if kind.__required_keys__ <= value.keys() <= hints.keys():
            return {name: _fitted(each, hints[name]) for name, each in value.items()}
    elif origin is list and isinstance(value, dict):
        return [_fitted(each, parts[0]) for each in value.values()]
    elif origin is dict and isinstance(value, dict):
        return {name: _fitted(each, parts[1]) for name, each in value.items()}
    elif isinstance(value, str) and (kind is str or (origin is Literal and value in parts)):
        return value
    elif kind is int and str(value).isdecimal():
        return int(value)
    elif kind is bool and value in ("true", "false"):
        return value == "true"
    raise TypeError(f"{value!r} is no {kind}")


def signed(event: JsonObject, secret: str = WEBHOOK_SECRET, age: int = 0) -> tuple[str, str]:
    """A webhook's body, and its signature."""
    body, at = json.dumps(event), int(time.time()) - age
    return body, WebhookSignature.generate_signature_header(body, secret, at)


class Mode:
    """One mode of an account. Each change makes an event, which is passed to `deliver`.

    A change that the site itself asks for makes none, as if the event were lost.
    """

    url = ""
    _numbers = count(1)

    def reset(self) -> None:
        self.objects: dict[str, JsonObject] = {}
        self.deleted: set[str] = set()
        self.events: list[JsonObject] = []
        self.deliver: Callable[[JsonObject], object] = lambda event: None

    def every(self, kind: str, **fields: object) -> list[JsonObject]:
        """The newest first."""
        wanted = {"object": kind, **fields}.items()
        return [each for each in reversed(self.objects.values()) if wanted <= each.items()]

    def pay(self, session: JsonObject, charge: str = "succeeded") -> JsonObject:
        """A bank debit's charge is `pending`, and its subscription is active all the same."""
        assert session["status"] == "open"
        session["status"] = "complete"
        subscription = self._add(
            "subscription",
            customer=session["customer"],
            metadata=dict(session["subscription_data"]["metadata"]),
            items={
                "object": "list",
                "data": [{"price": {"id": session["line_items"][0]["price"]}}],
            },
            cancel_at=None,
            cancel_at_period_end=False,
        )
        self._bill(subscription, charge)["created"] -= 2
        return self.change(subscription, "created", status="active")

    def renew(self, subscription: JsonObject, charge: str | None = "succeeded") -> JsonObject:
        """Goes on to the period's end, where a `charge` of that status is made, if any is."""
        self.pass_days(PERIOD_DAYS)
        if subscription["cancel_at_period_end"]:
            return self.change(subscription, "deleted", status="canceled")
        self._bill(subscription, charge)
        return self.change(subscription, status="past_due" if charge == "failed" else "active")

    def pass_days(self, days: int) -> None:
        """By moving all that has happened into the past."""
        for each in self.objects.values():
            each["created"] -= days * DAY
            for item in each.get("items", {}).get("data", []):
                item["current_period_start"] -= days * DAY
                item["current_period_end"] -= days * DAY

    def void_invoice(self) -> None:
        """The newest, as when a bank debit fails. Its subscription stays active."""
        for charge in self.every("charge", status="pending"):
            charge["status"] = "failed"
        self._tell("invoice.voided", self.every("invoice")[0], status="void")

    def refund(self, charge: JsonObject, in_full: bool = True) -> None:
        self._tell("charge.refunded", charge, refunded=in_full)

    def dispute(self, charge: JsonObject, status: str = "needs_response") -> JsonObject:
        """A dispute names its charge, and no customer."""
        charge["disputed"] = True
        dispute = self._add("dispute", charge=charge["id"])
        return self._tell("charge.dispute.created", dispute, status=status)

    def close_dispute(self, dispute: JsonObject, status: str) -> None:
        self._tell("charge.dispute.closed", dispute, status=status)

    def change(self, subscription: JsonObject, how: str = "updated", **fields: Any) -> JsonObject:
        return self._tell(f"customer.subscription.{how}", subscription, **fields)

    def delete_customer(self, key: str) -> JsonObject:
        del self.objects[key]
        self.deleted.add(key)
        for each in self.every("subscription", customer=key):
            each["status"] = "canceled"
        return {"id": key, "object": "customer", "deleted": True}

    def answer(self, route: str, key: str, given: JsonObject) -> JsonObject:
        """Raises KeyError for what is not there, and ValueError for what cannot be done."""
        if "customer" in given:
            _ = self.objects[given["customer"]]
        match route:
            case "POST /v1/customers":
                return self._add("customer", **{"metadata": {}, **given})
            case "GET /v1/customers/ID" if key in self.deleted:
                return {"id": key, "object": "customer", "deleted": True}
            case "GET /v1/customers/ID" | "GET /v1/charges/ID":
                return self.objects[key]
            case "POST /v1/customers/ID" | "POST /v1/subscriptions/ID":
                merged = self.objects[key]["metadata"] | given.get("metadata", {})
                self.objects[key].update(given, metadata={k: v for k, v in merged.items() if v})
            case "DELETE /v1/customers/ID":
                return self.delete_customer(key)
            case "DELETE /v1/subscriptions/ID":
                self.objects[key]["status"] = "canceled"
            case "POST /v1/checkout/sessions":
                return self._add("checkout.session", status="open", **given)
            case "POST /v1/checkout/sessions/ID/expire":
                if self.objects[key]["status"] != "open":
                    raise ValueError("Only an open session can be expired.")
                self.objects[key]["status"] = "expired"
            case "POST /v1/billing_portal/sessions":
                return self._add("billing_portal.session", **given)
            case _:
                return self._list(route.removeprefix("GET "), **given)
        return self.objects[key]

    def _list(
        self, url: str, limit: int = 10, starting_after: str = "", **fields: Any
    ) -> JsonObject:
        kind = url.removeprefix("/v1/").removesuffix("s").replace("/", ".")
        found = [each for each in self.every(kind, **fields) if each.get("status") != "canceled"]
        if starting_after:
            found = found[found.index(self.objects[starting_after]) + 1 :]
        return {"object": "list", "url": url, "data": found[:limit], "has_more": len(found) > limit}

    def _bill(self, subscription: JsonObject, charge: str | None) -> JsonObject:
        now, customer = int(time.time()), subscription["customer"]
        period = {"current_period_start": now, "current_period_end": now + PERIOD_DAYS * DAY}
        subscription["items"]["data"][0].update(period)
        status = "paid" if charge == "succeeded" else "open"
        invoice = self._add(
            "invoice", customer=customer, subscription=subscription["id"], status=status
        )
        if not charge:
            return invoice
        return self._add("charge", customer=customer, status=charge, refunded=False, disputed=False)

    def _tell(self, event: str, about: JsonObject, **fields: Any) -> JsonObject:
        about.update(fields)
        data = {"object": json.loads(json.dumps(about))}
        self.events.append(self._add("event", type=event, data=data))
        self.deliver(self.events[-1])
        return about

    def _add(self, kind: str, **fields: Any) -> JsonObject:
        key = f"id_{next(self._numbers)}"
        usual = {"id": key, "object": kind, "created": int(time.time())}
        self.objects[key] = {**usual, "url": f"{self.url}/pages/{key}", **fields}
        return self.objects[key]


class StripeStandIn(BackgroundServer, Mode):
    """It is the mode that KEY opens. OTHER_MODES_KEY opens one that shares nothing with it."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.other_mode, self.lock = Mode(), threading.Lock()
        self.url = self.other_mode.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()

    def reset(self) -> None:
        super().reset()
        self.other_mode.reset()
        self.before_request: Callable[[str], object] = lambda route: None
        self.before_answer: Callable[[str], object] = lambda route: None
        self.is_down = False


class _Handler(BaseHTTPRequestHandler):
    server: StripeStandIn

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        key = next(iter(re.findall(r"id_\d+", address.path)), "")
        route = f"{self.command} {re.sub(r'id_[0-9]+', 'ID', address.path)}"
        if route.endswith("/pages/ID"):
            return self._page(self.server.objects[key])
        self.server.before_request(route)
        with self.server.lock:
            status, answer = self._api(route, key, body or address.query)
            content = json.dumps(answer)
        self.server.before_answer(route)
        return self._send(status, content, {"Stripe-Should-Retry": "false"})

    do_POST = do_DELETE = do_GET  # noqa: N815

    def _api(self, route: str, key: str, query: str) -> tuple[int, JsonObject]:
        secret = self.headers["Authorization"].removeprefix("Bearer ")
        if self.server.is_down:
            return 500, {"error": {"type": "api_error"}}
        if secret not in (KEY, OTHER_MODES_KEY):
            return 401, {"error": {"type": "invalid_request_error"}}
        mode = self.server if secret == KEY else self.server.other_mode
        try:
            return 200, mode.answer(route, key, checked(route, query))
        except (TypeError, ValueError) as error:
            return 400, {"error": {"type": "invalid_request_error", "message": str(error)}}
        except KeyError:
            return 404, {"error": {"type": "invalid_request_error", "code": "resource_missing"}}

    def _page(self, session: JsonObject) -> None:
        is_checkout = session["object"] == "checkout.session"
        if self.command == "GET":
            form = f"<form method=post><button>{'Pay' if is_checkout else 'Cancel'}</button></form>"
            return self._send(200, form, {"Content-Type": "text/html"})
        if is_checkout:
            self.server.pay(session)
        else:
            own = self.server.every("subscription", customer=session["customer"])
            self.server.change(own[0], cancel_at_period_end=True)
        back = session["success_url" if is_checkout else "return_url"]
        return self._send(303, "", {"Location": back})

    def _send(self, status: int, content: str, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Silent."""
