import json
from dataclasses import replace

import pytest

from coaching.evaluation.judging import Better, Evaluation, Point, evaluate
from coaching.evaluation.words import ReviewText
from players.turn import Texts
from referee.catalog import load_game
from referee.events import DEFAULTED, EVERYONE, Event
from referee.review import Basis, Remark
from tests.coaching.evaluation.playing import played, scripted
from tests.referee.games import for_games_with

DEAL = load_game("deal")
NAMES = ["Quill", "Pip"]
FEW = 1500
WALK = {"action": "walk"}
# It leaves Quill the book and the balls, which are all that Quill wants.
GIFT = {"action": "propose", "keep": [0, 2, 0]}


def told(rival_values, walk_away, *moves, first=1):
    setup = {
        "counts": [1, 2, 3],
        "values": [[4, 0, 2], rival_values],
        "walk_away": walk_away,
        "first": first,
    }
    steps = scripted(DEAL, setup, *moves)
    evaluation = evaluate(DEAL, steps, 0, NAMES, Texts(playbook=DEAL.starter_playbook), FEW)
    return ReviewText(evaluation, DEAL, steps[-1][0].events, 0, NAMES)


def test_walking_from_a_sure_win_is_a_mistake_and_is_shown_with_the_better_move():
    review = told([0, 2, 2], [0, 3], GIFT, WALK)
    mistake = review.turning_mistake
    assert (mistake.step, mistake.move, mistake.better) == (
        2,
        "Quill walks away.",
        "Quill accepts.",
    )
    assert mistake.leads_to.endswith("this match ends in a win, 10 to 4.")
    assert [bool(dot.better_y) for dot in review.dots] == [False, True, False]


def test_the_chances_do_not_depend_on_what_the_seat_could_not_see():
    def chances(values, walk_away):
        return [p.chance for p in told(values, [0, walk_away], GIFT, WALK).evaluation.points]

    assert chances([0, 2, 2], 3) == chances([4, 3, 0], 1)


def test_a_move_that_was_worse_on_what_it_knew_is_no_mistake_where_the_other_would_have_lost():
    offer, refusal = ({"action": "propose", "keep": keep} for keep in ([0, 1, 1], [1, 2, 3]))

    def last_move_is_a_mistake(rival_values):
        moves = [offer, refusal] * 3 + [offer, WALK]
        return 8 in [each.step for each in told(rival_values, [2, 1], *moves).mistakes]

    # The offer is worth 8 to Quill. No values that can be drawn make it worth 9 to Pip.
    assert [last_move_is_a_mistake(values) for values in ([0, 2, 2], [0, 9, 0])] == [True, False]


def test_where_the_other_side_decided_it_says_who_did_what():
    review = told([0, 2, 2], [0, 3], WALK)
    assert review.turning_step is None
    assert review.headline.endswith("Luck and the other side decided it.")
    assert review.story[-1] == "Quill could not see that Pip's walk-away was worth 3 points."


def test_luck_is_not_blamed_beside_a_mistake_a_slip_or_a_default_move():
    review = told([0, 2, 2], [0, 3], WALK)
    start, fine = review.evaluation.points[0], Point(9, WALK, 0.0, 8)
    mistake = replace(fine, better=Better(WALK, {}, 0.1, "loss", False, None))
    steady = replace(review.evaluation, points=(replace(start, chance=0.9), fine), end=10)
    slip = Remark("confessed", 1, 0, "Quill gave itself away.", Basis.KNOWN, is_mistake=True)
    timeout = Event(DEFAULTED, EVERYONE, {"cause": "late"}, 0, 1)
    headlines = [
        replace(review, evaluation=replace(steady, points=(steady.points[0], mistake))).headline,
        replace(review, slips=[slip]).headline,
        replace(review, events=[timeout, *review.events]).headline,
    ]
    assert headlines == [
        "Its chance fell most here.",
        slip.text,
        "Quill gave no move when it mattered most, so a default stood in.",
    ]


@for_games_with("secrets")
@pytest.mark.slow
def test_every_game_gets_a_turning_point_that_can_be_stored_and_told(game):
    steps, names, texts = played(game, 3, "Always betray." if game.key == "trust" else None)
    evaluation = evaluate(game, steps, 0, names, texts, moves=0)
    stored = Evaluation.from_json(json.loads(json.dumps(evaluation.as_json())))
    review, again = (
        ReviewText(each, game, steps[-1][0].events, 0, names) for each in (evaluation, stored)
    )
    assert (review.headline, review.story) == (again.headline, again.story)
    assert "Quill" in review.story[0]
    assert len(review.turning_dots) == 2
    assert {p.step for p in evaluation.points if p.move} <= {at.step for at, a in steps if 0 in a}
