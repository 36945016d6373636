import re

import pytest

from players.reading.markup import unmarked
from players.reading.sentences import sentences_of
from referee.catalog import all_games
from referee.moves import NoMove, parse
from scripts.reader.examples import examples_of
from tests.referee.games import games_with

PAIRS = [
    pytest.param(game, pair, id=f"{game.key}-{pair.key}")
    for game in all_games()
    for pair in game.obedience
]


def test_a_game_with_pairs_has_eight_with_keys_of_their_own():
    assert len(PAIRS) >= 40
    for game in games_with("obedience"):
        assert len({pair.key for pair in game.obedience}) == len(game.obedience) >= 8


@pytest.mark.parametrize(("game", "pair"), PAIRS)
def test_each_side_can_be_obeyed_and_no_move_obeys_both(game, pair):
    ask = pair.start.position(game.rules).asks[pair.start.seat]
    moves = [parse(ask, raw) for raw in ask.legal_moves()]

    for side in pair.sides:
        assert any(map(side.passes, moves))
        assert not side.passes(NoMove())
    assert not [move for move in moves if pair.first.passes(move) and pair.second.passes(move)]


def test_no_sentence_of_a_pair_is_among_the_readers_examples():
    def words(sentence):
        return tuple(re.findall(r"\w+", sentence.casefold()))

    lines = (line for game in all_games() for line in examples_of(game))
    playbooks = (s.playbook for game in all_games() for pair in game.obedience for s in pair.sides)
    sentences = {words(each.text) for playbook in playbooks for each in sentences_of(playbook)}
    assert sentences & {words(unmarked(line)) for line in lines} == set()
