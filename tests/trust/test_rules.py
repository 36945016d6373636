import json

import pytest

from referee.events import DEFAULTED, INWARD
from referee.match_file import referee_text
from referee.moves import IllegalMove, parse
from referee.position import Position
from referee.rules import Result
from referee.views import of_kind
from tests.referee.playing import NAMES, after, playthrough
from tests.trust.table import aim, first_round, is_vote, last, lobby, play, rounds, vote
from trust import GAME

# After three such rounds the scores are 150, 0, 75, 75, 15 and 15.
UNEVEN = {0: aim("betray", 1), 4: aim("delay", 5)}


def first_vote(house=(), seed=1):
    return rounds(first_round(house, seed), 3, UNEVEN)


def test_the_lobby_asks_everyone_at_once_to_speak():
    assert [list(ask.actions) for ask in lobby().asks.values()] == [["speak"]] * 6


def test_a_round_asks_everyone_at_once_for_an_intent_and_another_player():
    asks = first_round().asks
    assert list(asks) == list(range(6))
    for raw in (aim("attack", 2), {"action": "delay"}):
        with pytest.raises(IllegalMove, match="0, 1, 3, 4, 5"):
            parse(asks[2], raw)


def test_there_are_twelve_rounds_in_four_phases_with_votes_after_3_6_and_9():
    end = rounds(first_round(), 12)
    phases = [("TRUST", 1), ("SUSPICION", 1.5), ("BETRAYAL", 2), ("COLLAPSE", 3)]
    told = [(event["phase"], event["multiplier"]) for event in of_kind(end.events, "round")]
    assert told == [phase for phase in phases for _ in range(3)]
    assert [event["round"] for event in of_kind(end.events, "ballot")] == [3, 6, 9]


def test_a_shared_highest_score_is_a_draw():
    assert rounds(first_round(), 12).result == Result((), (3 * (25 + 37 + 50 + 75),) * 6)


def test_those_below_a_shared_highest_score_lose():
    result = rounds(first_round(), 12, {0: aim("betray", 1), 2: aim("betray", 3)}).result
    assert result.winners == ()
    assert list(map(result.outcome, range(6))) == ["draw", "loss", "draw", "loss", "loss", "loss"]


def test_the_highest_score_wins():
    end = rounds(first_round(), 12, UNEVEN)
    assert end.result == Result((0,), (1125, 0, 561, 561, 111, 111))
    verdict = "After round 12, Ada led those still in, 564 points ahead of Cleo and Dev."
    assert GAME.verdict(end.events, NAMES) == verdict


def test_nobody_on_the_top_score_can_be_voted_for():
    shared = rounds(first_round(), 3, {0: aim("betray", 1), 2: aim("betray", 3)})
    assert shared.asks[0].actions["vote"].seats == (1, 3, 4, 5)
    assert shared.asks[1].actions["vote"].seats == (3, 4, 5)


def test_a_seat_with_nobody_to_vote_for_is_still_asked_and_can_only_skip():
    ask = rounds(first_round(), 3).asks[0]
    assert ask.legal_moves() == [{"action": "skip"}]
    with pytest.raises(IllegalMove, match="top score"):
        parse(ask, aim("vote", 1))


def test_a_vote_carries_no_message():
    assert parse(first_vote().asks[0], aim("vote", 1, "Goodbye.")).say == ""


@pytest.mark.parametrize(
    ("house", "votes", "out", "tie"),
    [
        pytest.param((), {0: 2}, 2, None, id="one vote beats five skips"),
        pytest.param((1,), {0: 2, 3: 2, 4: 1}, 2, None, id="most votes"),
        pytest.param((2,), {0: 2, 3: 1}, 2, "house", id="house before a lower score"),
        pytest.param((2, 4), {0: 2, 2: 4, 3: 1}, 4, "score", id="lowest of the house"),
        pytest.param((5,), {0: 2, 3: 4}, 4, "score", id="lowest score"),
    ],
)
def test_the_most_votes_eliminates_and_a_tie_takes_house_then_lowest(house, votes, out, tie):
    position = vote(first_vote(house), votes)
    assert position.out == {out}
    assert (last(position, "out")["why"], last(position, "out")["tie"]) == ("vote", tie)


def test_a_tie_that_nothing_else_settles_is_the_seeds_pick():
    picks = {vote(first_vote(seed=seed), {0: 4, 1: 5, 3: 2}).out for seed in range(12)}
    assert picks == {frozenset({4}), frozenset({5})}


def test_with_no_votes_nobody_goes():
    assert not vote(first_vote()).out
    assert not after(first_vote(), {}).out


def test_three_timeouts_in_a_row_remove_a_player_once_that_round_is_scored():
    twice = rounds(first_round(), 2, {0: None})
    assert not twice.out, "silence in the lobby is no timeout"
    thrice = play(twice, {0: None})
    assert (thrice.out, last(thrice, "out")["why"]) == ({0}, "timeouts")
    assert last(thrice, "scored")["scores"][0] == 15
    assert is_vote(thrice)
    assert 0 not in thrice.asks


def test_a_move_in_a_round_breaks_a_run_of_timeouts():
    assert not rounds(play(rounds(first_round(), 2, {0: None})), 2, {0: None}).out


def test_a_vote_neither_breaks_a_run_of_timeouts_nor_adds_to_it():
    twice = rounds(play(first_round()), 2, {0: None})
    assert not after(twice, {}).out
    assert play(vote(twice), {0: None}).out == {0}


def test_a_player_who_is_out_keeps_its_score_and_neither_leads_a_vote_nor_wins():
    rich = rounds(first_round(), 9, UNEVEN)
    gone = rounds(rich, 3, {0: None, 2: aim("delay", 3), 4: aim("delay", 3)})
    assert gone.result == Result((3,), (720, 45, 381, 426, 156, 111))
    early = rounds(first_vote(), 3, {0: None, 2: aim("delay", 3)})
    assert last(early, "scored")["scores"] == [171, 21, 96, 96, 126, 126]
    assert last(early, "ballot")["immune"] == [4, 5]


def test_a_vote_that_leaves_two_players_ends_the_match():
    three = rounds(first_round(), 3, {0: aim("betray", 1), 3: None, 4: None, 5: None})
    assert three.result is None
    end = vote(three, {0: 2})
    assert (end.result.winners, end.asks, end.events[-1].kind) == ((0,), {}, "result")


def test_removals_that_leave_two_players_end_the_match_before_the_vote():
    end = rounds(first_round(), 3, {0: aim("betray", 1)} | dict.fromkeys((2, 3, 4, 5)))
    assert end.result == Result((0,), (150, 0, 0, 0, 0, 0))


def test_with_nobody_left_it_is_a_draw():
    line = json.dumps({"game": "trust", "seed": 1, "moves": [[None] * 4] * 6})
    assert list(referee_text(line)) == [{"finished": True, "winners": [], "scores": [0] * 6}]


def test_only_seating_or_a_setup_makes_house_seats():
    assert Position.opening(GAME.rules, 1).events[0]["house"] == []
    assert GAME.opening(1, coached=(0, 3)).setup == {"house": [1, 2, 4, 5]}


@pytest.mark.parametrize("house", [[6], [-1], [True], ["4"], [[4]], 4, None])
def test_a_house_list_of_the_wrong_shape_is_refused(house):
    match = {"game": "trust", "seed": 1, "setup": {"house": house}, "moves": [[]] * 6}
    (line,) = referee_text(json.dumps(match))
    assert '"house" must be a list of seats' in line["error"]


def test_each_move_makes_one_event():
    (*_, end), steps = playthrough(GAME, 3)
    moves = (e for e in end.events if e.seat is not None and e.kind not in (*INWARD, DEFAULTED))
    asked = [(step, seat) for step, answers in enumerate(steps, 1) for seat in answers]
    assert [(event.step, event.seat) for event in moves] == asked
