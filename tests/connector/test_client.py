import time

import httpx2
import pytest

from connector.client import Client, Refused


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(time, "sleep", taken.append)
    monkeypatch.setattr(time, "monotonic", lambda: sum(taken))
    return taken


def client_of(*responses):
    answers = iter(responses)
    transport = httpx2.MockTransport(lambda request: next(answers))
    return Client(httpx2.Client(base_url="http://site.test", transport=transport), 5)


def test_a_sixth_request_waits_out_the_second(pauses):
    client = client_of(*(httpx2.Response(200, json={}) for _ in range(6)))
    for _ in range(5):
        client.call("GET", "/me")
    assert sum(pauses) == 0
    client.call("GET", "/me")
    assert sum(pauses) >= 1


def test_a_rate_limit_is_waited_out_but_a_spent_allowance_is_not(pauses):
    def too_many(code):
        return httpx2.Response(429, json={"code": code, "error": "."}, headers={"Retry-After": "2"})

    with pytest.raises(Refused) as refusal:
        client_of(too_many("RATE_LIMITED"), too_many("ALLOWANCE_SPENT")).call("POST", "/lobbies")
    assert (refusal.value.code, pauses) == ("ALLOWANCE_SPENT", [2])


def test_a_site_is_waited_for_only_once_it_has_answered(pauses):
    client = client_of(*(httpx2.Response(status, json=status) for status in (502, 200, 502, 200)))
    with pytest.raises(Refused, match="does not answer"):
        client.call("GET", "/me")
    assert [client.call("GET", "/me") for _ in range(2)] == [200, 200]
