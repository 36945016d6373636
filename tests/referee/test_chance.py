from collections import Counter

from referee.catalog import load_game
from referee.chance import Chance, fresh_seed


def test_the_draws_of_a_known_seed_never_change():
    """Stored matches depend on these. The first is `printf 7/a/1 | b2sum -l 128`."""
    chance = Chance(7)
    assert chance.draw("a", 1) == 0x25F050DBCA55F6C67D07A435A5898D4E
    assert chance.below(1000, "b") == 896
    assert chance.pick("abcdef", "c") == "a"
    assert chance.shuffled(range(6), "circle") == [2, 4, 1, 3, 0, 5]
    assert chance.branch("p").seed == 183775555923424332085726425124142826497


def test_the_setups_of_a_known_seed_never_change():
    """A match file without a setup depends on these."""
    assert load_game("deal").rules.setup(Chance(7)) == {
        "counts": [1, 1, 4],
        "values": [[2, 0, 2], [6, 4, 0]],
        "walk_away": [2, 3],
        "first": 1,
    }
    assert load_game("mole").rules.setup(Chance(7))["roles"].index("mole") == 4


def test_each_seed_and_place_has_luck_of_its_own():
    places = [(), ("a",), ("a", 1), ("a", 11), ("a", 1, 1), ("a1",)]
    assert len({Chance(seed).draw(*place) for seed in (1, 11) for place in places}) == 12


def test_a_shuffle_makes_every_order_about_as_likely():
    orders = Counter(tuple(Chance(seed).shuffled("abc", "x")) for seed in range(3000))
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def test_a_fresh_seed_has_128_bits():
    assert max(fresh_seed().bit_length() for _ in range(64)) == 128
