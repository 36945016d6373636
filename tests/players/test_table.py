"""Whole matches, and seats that move at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.legal_replies import report
from players.model import ModelUnavailable
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.table import decide_together
from referee.position import Position
from tests.players.seats import (
    DEAL,
    MOLE,
    at_the_vote,
    in_turn,
    mole_morning,
    opening_turn,
    play_out,
    says,
    table,
)
from tests.support.stand_in import failure, fitting

both_games = pytest.mark.parametrize("game", [DEAL, MOLE], ids=["deal", "mole"])


def meeting_at(barrier):
    """Answers only once enough requests are open together, and refuses if they never are."""

    def respond(request):
        try:
            barrier.wait(timeout=20)
        except threading.BrokenBarrierError:
            return failure(400)
        return fitting(request)

    return respond


def votes():
    return table(MOLE).turns(at_the_vote(mole_morning()))


@both_games
def test_replies_that_fit_the_schema_are_all_legal_and_finish_the_match(engine, game):
    steps, end = play_out(engine, table(game))
    assert end.result is not None
    assert {c.outcome for step in steps for made in step.values() for c in made.calls} == {"legal"}


def test_the_seats_of_a_vote_are_asked_at_the_same_time(server, engine):
    server.respond = meeting_at(threading.Barrier(5))
    assert sorted(dict(decide_together(engine, votes()))) == [0, 1, 2, 3, 4]


def test_votes_that_came_are_kept_when_the_model_fails_other_seats(server, local):
    server.respond = in_turn(lambda _: failure(400), lambda _: failure(400), fitting)
    decisions = []
    with pytest.raises(ModelUnavailable) as raised:
        for decision in decide_together(local, votes()):
            decisions.append(decision)
    assert (len(decisions), len(raised.value.calls)) == (3, 2)


def test_two_model_matches_with_one_seed_at_once_are_as_when_run_alone(server, engine):
    _, alone = play_out(engine, table(MOLE))
    meet = meeting_at(threading.Barrier(2))
    server.respond = in_turn(meet, meet, fitting)
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda _: play_out(engine, table(MOLE)), range(2)))
    assert [end.events for _, end in runs] == [alone.events] * 2


@both_games
def test_two_practice_matches_with_one_seed_move_by_move_are_as_when_run_alone(game):
    house = table_with_house(game, Position.opening(game.rules, 1))
    _, alone = play_out(PracticeEngine(), house)
    runs = [house.play(PracticeEngine(), Position.opening(game.rules, 1)) for _ in range(2)]
    *_, ends = zip(*runs, strict=True)
    assert [end.events for _, end in ends] == [alone.events] * 2


def test_the_bench_counts_first_replies_and_not_outages_or_retries(server, local):
    scripts = [
        (lambda _: failure(503), fitting),
        (says("No."), fitting),
        (says("No."),),
        (fitting,),
    ]
    decisions = []
    for script in scripts:
        server.respond = in_turn(*script)
        decisions.append(local.decide(opening_turn()))
    assert report(DEAL, decisions) == (
        "Deal: 2 of 4 replies legal at the first try (50.0%), 1 default move"
    )
