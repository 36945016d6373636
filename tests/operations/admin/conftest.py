import pytest

from tests.screening import staff_client


@pytest.fixture
def staff(db):
    return staff_client()
