import pytest

from referee.chance import Chance
from referee.hidden_roles.talk import seats_named, speaking_order


def test_the_speaking_order_rotates_each_day_and_leaves_out_those_who_are_out():
    chance = Chance(7)  # Its circle is 2, 4, 1, 3, 0, 5.
    assert speaking_order(6, range(6), 1, chance) == (2, 4, 1, 3, 0, 5)
    assert speaking_order(6, range(6), 2, chance) == (4, 1, 3, 0, 5, 2)
    assert speaking_order(6, (0, 2, 4, 5), 2, chance) == (4, 0, 5, 2)


@pytest.mark.parametrize(
    ("message", "seats"),
    [
        ("MOSS GREEN lies, and moss knows it. Moss!", [1, 0]),
        ("A mossy stone in seat 31.", []),
        ("It is seat 3, or (a+).", [3, 2]),
        ("Жук's story is thin.", [3]),
    ],
)
def test_a_message_names_a_seat_by_its_whole_name_or_its_number(message, seats):
    assert seats_named(message, ["Moss", "Moss Green", "(a+)", "Жук"]) == seats
