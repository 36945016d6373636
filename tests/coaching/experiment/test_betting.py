import json
import random
from pathlib import Path
from statistics import fmean

import pytest

from coaching.experiment.betting import ERROR_RATE, bet_until_shown, interval

REFERENCE = json.loads(Path(__file__).with_name("confseq_reference.json").read_text())
REFERENCE_GRID = 0.001
with_each_reference = pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["name"])


@with_each_reference
def test_the_purses_and_the_stop_agree_with_confseq(case):
    wealth = bet_until_shown(case["leads"])
    assert wealth.bets == case["bets"]
    assert [wealth.up, wealth.down] == pytest.approx(case["purses"], rel=1e-9)


@with_each_reference
def test_the_interval_agrees_with_confseq(case):
    for count, *edges in case["intervals"]:
        assert interval(case["leads"][:count]) == pytest.approx(edges, abs=REFERENCE_GRID * 1.01)


@pytest.mark.parametrize(
    ("values", "weights"),
    [((-1, 1), (1, 1)), ((-1, 0.25), (1, 4))],
    ids=["a coin", "often a little ahead and rarely far behind"],
)
def test_leads_that_average_nothing_seldom_give_a_verdict(values, weights):
    luck = random.Random(1)
    verdicts = [bet_until_shown(luck.choices(values, weights, k=80)).direction for _ in range(500)]
    assert fmean(map(abs, verdicts)) <= ERROR_RATE


def test_the_interval_holds_the_average_and_leaves_out_nought_just_when_there_is_a_verdict():
    luck = random.Random(2)
    for _ in range(60):
        leads = luck.choices((-1, -0.5, 0, 0.5, 1), [luck.random() for _ in range(5)], k=40)
        wealth = bet_until_shown(leads)
        low, high = interval(leads[: wealth.bets])
        assert low <= fmean(leads[: wealth.bets]) <= high
        assert (low >= 0) - (high <= 0) == wealth.direction


def test_a_very_long_sweep_has_an_interval():
    low, high = interval([1.0] * 5000)
    assert 0.99 < low < high == 1
