import pytest

from calls.models import Lane
from operations.health import BEAT, send_heartbeat


def test_healthz_is_ok_when_every_part_is_there(stranger):
    send_heartbeat([*Lane.values, BEAT])
    answer = stranger.get("/healthz")
    assert answer.status_code == 200
    assert answer.json() == {"database": "ok", "broker": "ok", "workers": "ok", "beat": "ok"}
    assert "no-store" in answer["Cache-Control"]


@pytest.mark.parametrize("lane", Lane.values)
def test_healthz_fails_unless_both_lanes_have_a_worker(stranger, lane):
    send_heartbeat([lane, BEAT])
    answer = stranger.get("/healthz")
    assert (answer.status_code, answer.json()["workers"]) == (503, "down")
