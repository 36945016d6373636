"""What holds for the review of any match, in every game in the catalog."""

from functools import cache

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from coaching.reviews import Advice, Review
from players.reader import read_playbook
from referee.events import INWARD, THOUGHT
from referee.moves import parse
from referee.review import NO_TURNING_POINT, default_steps
from tests.making import TWO_GAMES, unfolded_words
from tests.referee.games import for_games_with
from tests.referee.playing import bot_move, names_at, playthrough, random_moves

# A longer match takes longer to play.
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
        (
            positions,
            steps,
            seat,
            game.review(positions[-1].events, seat, names_at(positions[-1]), 0),
        )
        for players in kinds
        for positions, steps in matches(game, players)
        for seat in positions[-1].seats
    ]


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


def test_a_better_move_ends_that_very_match_with_a_better_result(game):
    checked = 0
    for positions, steps, seat, story in reviews(game):
        if better := story.better:
            step, end = better.fact.event.step, positions[-1]
            before = positions[step - 1]
            other = parse(before.asks[seat], {"action": better.action, "target": better.target})
            result = before.after({**steps[step - 1], seat: other}).result
            assert game.aim.of(result, seat) > game.aim.of(end.result, seat)
            assert step not in default_steps(end.events, seat)
            checked += 1
    assert checked or game.key not in TWO_GAMES


def test_a_story_points_only_at_what_happened_and_quotes_only_what_was_said(game):
    for positions, _, _, story in reviews(game):
        assert (story.happened.event is None) == (story.happened.text == NO_TURNING_POINT)
        for fact in (story.happened, *story.why, *story.details):
            if fact.event:
                assert fact.event in positions[-1].events
                assert fact.event.kind not in INWARD
                assert fact.quote in fact.event.say


def test_a_story_is_the_same_without_the_thoughts(game):
    for positions, _, seat, story in reviews(game)[:30]:
        events = [event for event in positions[-1].events if event.kind != THOUGHT]
        assert game.review(events, seat, names_at(positions[-1]), 0) == story


def test_no_view_of_a_review_reaches_eighty_words_before_its_fold(game):
    long_line = " ".join(["word"] * 70)
    advice = [
        None,
        *(Advice("Try this:", line, "suggest=1") for line in (long_line[:95], long_line)),
    ]
    for index, (positions, _, seat, _) in enumerate(reviews(game)):
        names = [f"{name} the Bold" if index % 2 else name for name in names_at(positions[-1])]
        story = game.review(positions[-1].events, seat, names, 0)
        review = Review.of(story, names[seat])
        review.advice = advice[index % 3]
        review.fold()
        html = render_to_string("coaching/_review.html", {"review": review})
        assert len(unfolded_words(BeautifulSoup(html, "lxml"))) < 80
