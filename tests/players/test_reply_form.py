"""From a model's names and shares to the referee's seats and counts."""

import json
from dataclasses import replace
from itertools import product

import pytest

from players.model import Reply
from players.model_engine import read_move
from players.obedience import pairs_of, turn_for
from players.prompt import build_prompt
from referee.beliefs import BELIEF_FIELDS
from referee.catalog import all_games
from referee.moves import IllegalMove, Move
from tests.players.seats import (
    DEAL,
    MOLE,
    NAMES,
    at_the_vote,
    mole_morning,
    opening_turn,
    propose,
    turn_at,
)


def read(turn, **fields):
    return read_move(turn, Reply(json.dumps(fields)))


def voting(names=NAMES):
    return turn_at(MOLE, at_the_vote(mole_morning()), names=names)


def moves_on_offer(turn):
    fields = build_prompt(turn).schema["properties"]
    acting = {name: field for name, field in fields.items() if name not in BELIEF_FIELDS}
    choices = {name: field["enum"] for name, field in acting.items() if "enum" in field}
    replies = (dict(zip(choices, picked, strict=True)) for picked in product(*choices.values()))
    return {json.dumps(read(turn, **reply).as_json()) for reply in replies}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_the_replies_that_fit_a_schema_are_exactly_the_legal_moves(game):
    for _, pair in pairs_of([game]):
        turn = turn_for(game, pair, pair.first)
        assert moves_on_offer(turn) == set(map(json.dumps, turn.ask.legal_moves()))


def test_a_game_without_menus_still_offers_every_list_of_counts():
    turn = replace(opening_turn(), game=replace(DEAL, menus=lambda view: ()))
    assert moves_on_offer(turn) == set(map(json.dumps, turn.ask.legal_moves()))


@pytest.mark.parametrize("target", ["Cedar", " cedar ", '"Cedar"', 2, 2.0])
def test_a_target_is_a_name_or_a_seat_number(target):
    assert read(voting(), action="vote", target=target) == Move("vote", {"target": 2})


@pytest.mark.parametrize("target", ["Ash", "Fern", "Ced", "2", "", 5, True, None, ["Cedar"], {}])
def test_any_other_target_is_refused_in_words_that_name_nobody(target):
    with pytest.raises(IllegalMove, match=r'^vote needs "target": one of the names listed for it$'):
        read(voting(), action="vote", target=target)


@pytest.mark.parametrize(
    "names",
    [
        ("Ash", "3", "1", "skip", "竹", "Fern"),
        ("Ash", "Deleted agent", "Deleted agent", 'A "B"', "A 'B'", "Fern"),
        ("Ash", "X", "x", "X (seat 1)", "Elm", "Fern"),
    ],
)
def test_each_player_can_be_named_whatever_the_others_are_called(names):
    turn = voting(names)
    offered = build_prompt(turn).schema["properties"]["target"]["enum"]
    assert [read(turn, action="vote", target=name)["target"] for name in offered] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("fields", "move"),
    [
        ({"keep": "keep 1 book and 2 balls", "also_keep": "1 hat"}, propose(1, 1, 2)),
        ({"keep": "Keep 1 book and 1 ball "}, propose(1, 0, 1)),
        ({"keep": [1, 0, 2], "also_keep": "2 hats"}, propose(1, 0, 2)),
    ],
)
def test_a_share_is_one_from_the_list_or_a_list_of_counts(fields, move):
    assert read(opening_turn(), action="propose", **fields) == move


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"keep": "keep 2 books"},
        {"keep": "keep 1 book and"},
        {"keep": "keep 1 book and 2 balls", "also_keep": "3 hats"},
    ],
)
def test_a_share_that_is_not_listed_is_refused_without_giving_a_value_away(fields):
    with pytest.raises(
        IllegalMove, match=r'^propose needs "\w+": one of its choices, word for word$'
    ):
        read(opening_turn(), action="propose", **fields)


def test_an_argument_that_the_action_does_not_need_is_not_read():
    assert read(voting(), action="skip", target="nobody") == Move("skip")


def test_a_belief_is_given_by_name_or_seat_and_kept_by_seat():
    move = read(voting(), action="skip", belief={"Cedar": 0.9, "3": 0.1, "Zed": 1})
    assert move.beliefs == {"belief": {"2": 0.9, "3": 0.1}}
