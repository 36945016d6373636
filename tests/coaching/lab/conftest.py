import pytest

from referee.catalog import GAME_KEYS, load_game


@pytest.fixture(params=GAME_KEYS)
def game(request):
    return load_game(request.param)


@pytest.fixture
def model(transactional_db, gemini):
    """The stand-in, for work that asks several seats at once: their threads read the job's row."""
    return gemini
