import pytest

from clubs.membership import start_club
from tests.competitions.assignments.making import SETUP
from tests.support.assignments import assign, student


@pytest.fixture
def club(agent):
    """The `owner` organises it."""
    return start_club(agent.owner, "Year Nine")


@pytest.fixture
def ash(club):
    return student(club, "Ash", case="ASHPLAYBOOK", general="ASHGENERAL")


@pytest.fixture
def birch(club, ash):
    return student(club, "Birch", case="BIRCHPLAYBOOK")


@pytest.fixture
def assignment(club, ash, birch):
    """Ash is the landlord, and Birch the tenant."""
    return assign(club, SETUP)
