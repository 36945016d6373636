"""What holds for the built-in drills of every game in the catalog."""

import json
from dataclasses import asdict
from importlib import import_module

import pytest

from playbooks.suggested_edits import with_line
from players.practice import PracticeEngine
from players.turn import Texts, Turn
from referee.drills import Drill, is_among
from referee.match_file import MatchFile
from referee.moves import NoMove, parse
from tests.referee.games import for_games_with

pytestmark = for_games_with("drills")


def passed(game, playbook):
    def answer(drill):
        position, texts = drill.position(game.rules), Texts(playbook=playbook)
        return PracticeEngine().decide(Turn.at(game, position, drill.seat, drill.names, texts))

    return {drill.key for drill in game.drills if is_among(answer(drill).answer, drill.acceptable)}


def test_a_game_has_at_least_eight_drills_with_keys_of_their_own(game):
    assert len({drill.key for drill in game.drills}) == len(game.drills) >= 8


def test_a_drill_is_the_start_of_a_match_file_that_leaves_its_seat_due(game):
    for drill in game.drills:
        position = drill.position(game.rules)
        assert position == MatchFile(game, drill.seed, drill.setup, drill.moves).final_position()
        assert drill.seat in position.asks
        assert len(drill.names) == len(position.seats)
        played = [event for event in position.events if event.seat is not None]
        assert len(played) == sum(map(len, drill.moves)), drill.key


def test_a_drill_passes_some_legal_moves_and_fails_others_whatever_is_said(game):
    for drill in game.drills:
        ask = drill.position(game.rules).asks[drill.seat]
        words = {"say": "Well.", "think": "Hmm."}
        passing = [
            m for m in ask.legal_moves() if is_among(parse(ask, m | words), drill.acceptable)
        ]
        assert 0 < len(passing) == len(drill.acceptable) < len(ask.legal_moves()), drill.key


def test_giving_no_move_never_passes(game):
    assert not any(is_among(NoMove(), drill.acceptable) for drill in game.drills)


def test_a_drill_survives_being_stored_as_json(game):
    for drill in game.drills:
        stored = Drill(**json.loads(json.dumps(asdict(drill))))
        assert stored.position(game.rules) == drill.position(game.rules)
        assert stored.acceptable == drill.acceptable


def test_the_starter_playbook_passes_some_drills_and_a_better_one_passes_more(game):
    if not game.has_tactics:
        pytest.skip("its bot reads no playbook")
    better_line = import_module(f"{game.key}.drills").BETTER_LINE
    starter = passed(game, game.starter_playbook)
    assert set() < starter < passed(game, with_line(game.starter_playbook, better_line))
