"""The matches that a seat cannot tell from its own, in every game in the catalog."""

import pytest

from coaching.evaluation.bots import BotRunner, opponent_bots
from referee.bots.worlds import Worlds
from referee.catalog import load_game
from referee.events import INWARD
from tests.coaching.evaluation.playing import played
from tests.referee.games import for_games_with


@for_games_with("secrets")
def test_a_seat_sees_the_same_in_every_world_and_each_can_be_played_out(game):
    for seed in range(4):
        steps, names, _ = played(game, seed)
        own = [position for position, _ in steps if 0 in position.asks]
        for position in own[:1] + own[-1:]:
            seen = [event for event in position.view(0, names).events if event.kind not in INWARD]
            worlds = Worlds(game.secrets, position, 0, names)
            for world in (worlds[0], worlds[1]):
                assert list(world.view(0, names).events) == seen
                assert world.asks[0] == position.asks[0]
                bots = opponent_bots(game, names, -1, world.chance)
                assert BotRunner(game).result(bots, world, names)


@pytest.mark.parametrize("key", ["deal", "mole"])
def test_the_worlds_differ_in_what_the_seat_cannot_see(key):
    game = load_game(key)
    steps, names, _ = played(game, 3)
    worlds = Worlds(game.secrets, steps[0][0], 0, names)
    assert len({repr(worlds[number].state) for number in range(10)}) >= 5
