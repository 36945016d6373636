import pytest

from mole import GAME
from players.house import house_texts
from tests.support.house import play


@pytest.mark.calibration
def test_the_strongest_house_agent_wins_more_than_the_weakest_on_the_same_seeds():
    weak, strong = (
        sum(0 in play(GAME, seed, house_texts(GAME, name)).winners for seed in range(100))
        for name in ("Pip", "Vesper")
    )
    assert strong >= weak + 8
