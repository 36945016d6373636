import pytest

from referee.catalog import load_game
from tests.making import TWO_GAMES


@pytest.fixture(params=TWO_GAMES)
def game(request):
    return load_game(request.param)


@pytest.fixture
def model(transactional_db, gemini):
    """The stand-in, for work that asks several seats at once: their threads read the job's row."""
    return gemini
