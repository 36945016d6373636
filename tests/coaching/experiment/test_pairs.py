import json
from itertools import count
from threading import Barrier

import pytest

from coaching.experiment.pairs import pair_seed, play_pair
from players.model import ModelUnavailable
from players.practice import PracticeEngine
from players.turn import Texts
from referee.catalog import all_games, load_game
from referee.match_file import MatchFile
from referee.position import Position
from tests.support.stand_in import completion, failure, fitting

DEAL, MOLE = load_game("deal"), load_game("mole")
A, B = Texts(playbook="Never concede. Plan Alpha."), Texts(playbook="Plan Beta.")
with_each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


def play(game, engine, seed=1, a=A, b=B):
    return play_pair(game, engine, seed, a, b, "Quill")


def never_the_same_words():
    numbers = count()

    def respond(request):
        reply = {**request.fitting_value(), "say": f"Message {next(numbers)}."}
        return completion(request, json.dumps(reply))

    return respond


def always(**reply):
    return lambda request: completion(request, json.dumps(reply))


def test_a_pairs_seed_depends_on_the_trial_and_its_place_in_it():
    assert len({pair_seed(trial, index) for trial in range(10) for index in range(10)}) == 100


@with_each_game
def test_both_versions_get_the_same_setup_seat_and_opponents(game):
    runs = play(game, PracticeEngine()).runs
    for a, b in zip(runs[::2], runs[1::2], strict=True):
        assert (a.version, b.version) == ("a", "b")
        assert (a.setup, a.seat, a.names) == (b.setup, b.seat, b.names)
        assert (a.table.texts[a.seat], b.table.texts[b.seat], a.names[a.seat]) == (A, B, "Quill")


def test_only_a_two_seat_game_is_played_from_both_sides():
    deal, mole = (play(game, PracticeEngine()).runs for game in (DEAL, MOLE))
    assert [run.seat for run in deal] == [0, 0, 1, 1]
    assert deal[0].names == deal[2].names[::-1]
    assert [run.seat for run in mole] == [0, 0]


@with_each_game
def test_every_run_replays_to_its_final_position(game):
    pair = play(game, PracticeEngine())
    for run in pair.runs:
        *_, (end, _) = MatchFile.of_steps(game, pair.seed, run.setup, run.steps).steps()
        assert end.events == run.position.events


def test_a_score_is_each_versions_mean_over_its_sides_with_a_draw_as_half():
    for seed in range(15):
        pair = play(DEAL, PracticeEngine(), seed)
        ends = [(run.position.result.scores, run.seat) for run in pair.runs]
        points = [scores[seat] for scores, seat in ends]
        wins = [(s[seat] > s[1 - seat]) + (s[0] == s[1]) / 2 for s, seat in ends]
        assert pair.score.points == (sum(points[::2]) / 2, sum(points[1::2]) / 2)
        assert pair.score.wins == (sum(wins[::2]) / 2, sum(wins[1::2]) / 2)


@with_each_game
def test_identical_versions_share_every_reply(game, engine, server):
    server.respond = never_the_same_words()
    pair = play(game, engine, b=A)
    assert [run.steps for run in pair.runs[::2]] == [run.steps for run in pair.runs[1::2]]
    moves = sum(len(step) for run in pair.runs[::2] for step in run.steps)
    assert len(pair.calls) == len(server.requests) == moves


def test_runs_share_a_reply_only_until_their_prompts_differ(engine, server):
    server.respond = never_the_same_words()
    pair = play(DEAL, engine)
    a, b = (run for run in pair.runs if run.seat != run.setup["first"])
    assert a.steps[0] == b.steps[0]
    assert a.steps[1] != b.steps[1]
    assert len(pair.calls) == sum(len(run.steps) for run in pair.runs) - 1


def test_a_pairs_runs_wait_for_the_model_together(engine, server):
    # Both versions' openings, and the house's one opening for the other side.
    together = Barrier(3, timeout=10)

    def respond(request):
        together.wait()
        return always(action="walk")(request)

    server.respond = respond
    assert len(play(DEAL, engine).calls) == 3


def test_a_side_on_which_the_agent_never_moved_is_left_out_of_the_score(engine, server):
    server.respond = always(action="walk")
    pair = play(DEAL, engine)
    setup = pair.runs[0].setup
    assert pair.score.points == (setup["walk_away"][setup["first"]],) * 2


def test_a_pair_is_dropped_as_soon_as_the_agent_is_out_unmoved(engine, server):
    seed = next(s for s in count() if 0 not in Position.opening(MOLE.rules, s).asks)
    server.respond = always(action="disable", target=0)
    pair = play(MOLE, engine, seed)
    assert pair.dropped
    assert len(pair.calls) == len(server.requests) == 1


def test_a_version_that_draws_bad_replies_is_scored_and_not_dropped(engine, server):
    server.respond = lambda r: completion(r, "Hm.") if "Alpha" in r.user else fitting(r)
    pair = play(DEAL, engine)
    assert not pair.dropped
    assert len(pair.calls) == len(server.requests)


def test_a_void_pair_reports_every_call_that_it_made(engine, server):
    server.respond = lambda r: failure(401) if "move 2 of" in r.user else fitting(r)
    with pytest.raises(ModelUnavailable) as void:
        play(DEAL, engine)
    assert len(void.value.calls) == len(server.requests) > 3
