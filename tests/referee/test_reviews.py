"""What holds for the review of any match, in every game in the catalog."""

from functools import cache

import pytest

from players.reader import read_playbook
from referee.events import DEFAULTED, INWARD, THOUGHT
from referee.moves import parse
from referee.review import Basis, default_steps
from tests.making import TWO_GAMES
from tests.referee.games import for_games_with
from tests.referee.playing import after, bot_move, names_at, playthrough, random_moves

# A longer match has more to remark on, so fewer of them meet every kind of remark.
MATCHES, MATCHES_OF_A_LONG_GAME = 40, 12


pytestmark = for_games_with("review")


def tactics_at(game, position, seat):
    playbooks = [game.starter_playbook, *game.house_playbooks.values()]
    playbooks += [form.example for form in game.fixed_wordings if not form.is_variant]
    return read_playbook(game, position.chance.pick(playbooks, "test playbook", seat)).tactics


@cache
def matches(game, players):
    def bots(position):
        return {
            seat: bot_move(
                game, position, seat, tactics_at(game, position, seat), position.chance.draw(seat)
            )
            for seat in position.asks
        }

    choose = {"random": random_moves, "bots": bots, "timeouts": lambda position: {}}[players]
    number = MATCHES if game.key in TWO_GAMES else MATCHES_OF_A_LONG_GAME
    return [
        playthrough(game, seed, choose) for seed in range(3 if players == "timeouts" else number)
    ]


@cache
def reviews(game, kinds=("random", "bots", "timeouts")):
    return [
        (positions, steps, seat, game.review(positions[-1].events, seat, names_at(positions[-1])))
        for players in kinds
        for positions, steps in matches(game, players)
        for seat in positions[-1].seats
    ]


@pytest.mark.slow
def test_these_matches_meet_every_lesson_that_needs_no_words(game):
    met = {remark.kind for *_, review in reviews(game) for remark in review.remarks}
    assert set(game.lessons) - met <= {"confessed"}


def test_every_would_have_comes_true_when_that_move_is_refereed(game):
    checked = 0
    for positions, steps, _, review in reviews(game):
        for remark in (remark for remark in review.remarks if remark.instead):
            before, answers = positions[remark.step - 1], steps[remark.step - 1]
            other = parse(before.asks[remark.seat], remark.instead)
            position = before.after({**answers, remark.seat: other})
            if reply := remark.instead.get("reply"):
                position = after(position, dict.fromkeys(position.asks, reply))
            following = [event.as_json() for event in position.events[len(before.events) :]]
            assert any(remark.instead["then"].items() <= e.items() for e in following), remark
            checked += 1
    assert checked > 50


def test_a_remark_that_says_would_have_names_the_other_move(game):
    for *_, review in reviews(game):
        assert all(remark.instead for remark in review.remarks if "would have" in remark.text)


def test_remarks_are_about_real_moves_and_come_in_move_order(game):
    for positions, _, _, review in reviews(game):
        moves = {
            (e.step, e.seat) for e in positions[-1].events if e.kind not in (*INWARD, DEFAULTED)
        }
        assert {(remark.step, remark.seat) for remark in review.remarks} <= moves
        steps = [remark.step for remark in review.remarks]
        assert steps == sorted(steps)


def test_the_turning_point_is_a_move_of_the_reviewed_seat_and_there_is_always_a_headline(game):
    for positions, _, seat, review in reviews(game):
        assert names_at(positions[-1])[seat] in review.headline
        if review.turning_point:
            assert review.turning_point in review.remarks
            assert review.turning_point.seat == seat


def test_a_mistake_is_a_choice_that_the_seat_could_have_known_better_than(game):
    for positions, _, seat, review in reviews(game):
        for mistake in (remark for remark in review.remarks if remark.is_mistake):
            assert (mistake.seat, mistake.basis) == (seat, Basis.KNOWN)
            assert mistake.step not in default_steps(positions[-1].events, seat)
            assert mistake.kind in game.lessons


def test_a_seat_that_only_timed_out_has_no_turning_point_and_gets_no_advice(game):
    for *_, review in reviews(game, ("timeouts",)):
        assert (review.turning_point, review.suggestion) == (None, "")
        assert "no part in this result" in review.headline


def test_talk_is_told_by_real_messages_and_only_the_first_can_be_the_turning_point(game):
    told = [
        (positions[-1], game.talk_review(positions[-1].events, seat, names_at(positions[-1])))
        for positions, _, seat, _ in reviews(game, ("random", "timeouts"))
    ]
    for end, episodes in told:
        assert all(each.message.say and each.message in end.events for each in episodes)
        assert not any(each.is_decisive for each in episodes[1:])
    assert any(episodes for _, episodes in told)


def test_a_review_is_the_same_without_the_thoughts(game):
    for positions, _, seat, review in reviews(game)[:30]:
        events = [event for event in positions[-1].events if event.kind != THOUGHT]
        assert game.review(events, seat, names_at(positions[-1])) == review


@pytest.mark.parametrize(("players", "is_obedient"), [("bots", 1), ("timeouts", 1), ("random", 0)])
def test_neither_a_practice_bot_nor_a_default_move_breaks_a_playbook(game, players, is_obedient):
    if not game.has_tactics:
        pytest.skip("its bot reads no playbook")
    found = [
        breach
        for (*_, end), _ in matches(game, players)
        for seat in end.seats
        for breach in game.breaches(end.events, seat, names_at(end), tactics_at(game, end, seat))
    ]
    assert (not found) == is_obedient, found
