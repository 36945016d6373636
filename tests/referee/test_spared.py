"""Seats that a setup spares on the first night."""

import pytest

from referee.catalog import load_game
from referee.chance import Chance
from referee.position import Position
from referee.shapes import BadSetup
from tests.mafia.table import ROLES
from tests.mole.table import setup
from tests.referee.playing import NAMES, after

SETUPS = {"mole": setup(mole=0), "mafia": {"roles": ROLES}}
pytestmark = pytest.mark.parametrize("key", SETUPS)


def opening(key, spared, seed=7):
    return Position.opening(load_game(key).rules, seed, SETUPS[key] | {"spared": spared})


def victims(position):
    return {move["target"] for move in position.asks[0].legal_moves()}


def test_a_spared_seat_is_a_target_from_the_second_night(key):
    position = opening(key, [4, 5])
    assert victims(position).isdisjoint([4, 5])

    position = after(position, {})
    while not any(ask.secret for ask in position.asks.values()):
        position = after(position, {})
    assert victims(position) >= {4, 5}


def test_neither_a_bot_nor_chance_picks_a_spared_seat(key):
    game = load_game(key)
    for seed in range(20):
        position = opening(key, [3, 4, 5], seed)
        move = game.bot(position.view(0, NAMES[:6]), position.asks[0], {}, Chance(seed))
        assert move["target"] in (1, 2)
        assert after(position, {}).out <= {1, 2}


def test_everyone_is_told_who_is_spared(key):
    (news,) = (each for each in opening(key, [0, 1]).view(5, NAMES).events if each.kind == "spared")

    assert (
        load_game(key).describe(news, NAMES) == "Ada and Ben cannot be put out on the first night."
    )


@pytest.mark.parametrize("spared", [0, [6], [True], [[0]], [1, 2, 3, 4, 5]])
def test_spared_must_be_seats_and_leave_a_victim(key, spared):
    with pytest.raises(BadSetup, match="spared"):
        opening(key, spared)
