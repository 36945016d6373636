import pytest

from referee.catalog import all_games
from referee.moves import NoMove, parse

PAIRS = [
    pytest.param(game, pair, id=f"{game.key}-{pair.key}")
    for game in all_games()
    for pair in game.obedience
]


def test_every_game_has_pairs_with_keys_of_their_own():
    assert len(PAIRS) >= 40
    for game in all_games():
        assert len({pair.key for pair in game.obedience}) == len(game.obedience) >= 8


@pytest.mark.parametrize(("game", "pair"), PAIRS)
def test_each_side_can_be_obeyed_and_no_move_obeys_both(game, pair):
    ask = pair.start.position(game.rules).asks[pair.start.seat]
    moves = [parse(ask, raw) for raw in ask.legal_moves()]

    for side in pair.sides:
        assert any(map(side.passes, moves))
        assert not side.passes(NoMove())
    assert not [move for move in moves if pair.first.passes(move) and pair.second.passes(move)]
