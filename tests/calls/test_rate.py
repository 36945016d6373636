import pytest
import time_machine
from django.utils import timezone

from calls.models import Lane
from calls.rate import limiter, take_slot


@pytest.fixture(autouse=True)
def _ten_a_minute(settings):
    settings.MODEL_CALLS_A_MINUTE = 10
    limiter.cache_clear()


def admitted(lane, tries=20):
    return sum(take_slot(lane) == 0 for _ in range(tries))


def test_play_may_use_the_whole_limit_and_is_then_told_how_long_to_wait():
    assert admitted(Lane.PLAY) == 10
    assert 30 < take_slot(Lane.PLAY) <= 60
    assert admitted(Lane.BACKGROUND) == 0


def test_background_work_leaves_three_tenths_of_the_limit_to_play():
    assert (admitted(Lane.BACKGROUND), admitted(Lane.PLAY)) == (7, 3)


def test_only_a_call_that_was_admitted_holds_a_place_for_a_minute():
    with time_machine.travel(timezone.now()) as clock:
        admitted(Lane.PLAY)
        clock.shift(30)
        assert admitted(Lane.BACKGROUND) == 0
        clock.shift(31)
        assert admitted(Lane.BACKGROUND) == 7


def test_a_limit_of_zero_is_no_limit(settings):
    settings.MODEL_CALLS_A_MINUTE = 0
    assert admitted(Lane.BACKGROUND) == 20


def test_calls_go_on_when_redis_is_down(settings, unused_port, caplog):
    settings.REDIS_URL = f"redis://127.0.0.1:{unused_port}/0"
    assert take_slot(Lane.PLAY) == 0
    assert "not counted" in caplog.text
