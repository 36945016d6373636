import json

import pytest

from coaching.experiment.judgement import judge
from coaching.experiment.scores import NoPoints, PairScore

A_WINS, B_WINS, LEVEL = PairScore((1, 0)), PairScore((0, 1)), PairScore((0.5, 0.5))
DROPPED = PairScore()
WINS_BY_STONEWALLING = PairScore((1, 0.5), (2, 6), 10)


def gap(judgement):
    return judgement.gap_in(judgement.measure)


def test_no_pairs_give_no_verdict_and_no_gap():
    judgement = judge([DROPPED], "wins")
    assert (judgement.verdict, judgement.pairs, judgement.progress) == ("unclear", 0, 0)
    assert gap(judgement) is None


def test_five_wins_in_five_are_not_yet_a_verdict():
    judgement = judge([A_WINS] * 5, "wins")
    assert judgement.verdict == "unclear"
    assert 0.5 < judgement.progress < 1


def test_later_pairs_never_change_a_verdict():
    judgement = judge([A_WINS] * 10, "wins")
    assert (judgement.verdict, judgement.progress) == ("a", 1)
    assert judge([A_WINS] * 10 + [B_WINS] * 100, "wins") == judgement


def test_no_pair_is_asked_for_after_the_verdict():
    scores = iter([B_WINS] * 20)
    judgement = judge(scores, "wins")
    unread = len(list(scores))
    assert judgement.verdict == "b"
    assert unread == 20 - judgement.pairs > 10


def test_swapping_the_versions_mirrors_the_judgement():
    a = judge([A_WINS, LEVEL, A_WINS, A_WINS, B_WINS, A_WINS] * 20, "wins")
    b = judge([B_WINS, LEVEL, B_WINS, B_WINS, A_WINS, B_WINS] * 20, "wins")
    assert (a.verdict, b.verdict, a.pairs) == ("a", "b", b.pairs)
    assert (gap(a).estimate, gap(a).low, gap(a).high) == (
        -gap(b).estimate,
        -gap(b).high,
        -gap(b).low,
    )


def test_a_dropped_pair_counts_for_nothing():
    assert judge([DROPPED, A_WINS, DROPPED, LEVEL], "wins") == judge([A_WINS, LEVEL], "wins")


def test_level_pairs_narrow_the_interval_and_give_no_verdict():
    few, many = judge([LEVEL] * 10, "wins"), judge([LEVEL] * 500, "wins")
    assert (many.verdict, many.pairs, many.progress) == ("unclear", 500, 0)
    assert gap(few).low < gap(many).low < 0 < gap(many).high < gap(few).high


def test_wins_and_points_may_disagree_and_each_gap_is_in_its_own_unit():
    by_wins, by_points = (judge([WINS_BY_STONEWALLING] * 40, m) for m in ("wins", "points"))
    assert (by_wins.verdict, by_points.verdict) == ("a", "b")
    assert gap(by_wins).estimate == 0.5
    assert by_wins.gap_in("points").estimate == pytest.approx(-4)
    assert -10 < gap(by_points).low < -4 < gap(by_points).high <= 0


def test_a_lead_past_the_span_counts_as_the_span():
    assert gap(judge([PairScore((1, 0), (900, 0), 10)], "points")).estimate == 10


def test_a_game_without_points_has_no_gap_in_them_and_cannot_be_judged_by_them():
    assert judge([A_WINS], "wins").gap_in("points") is None
    with pytest.raises(NoPoints):
        judge([A_WINS], "points")


@pytest.mark.parametrize("score", [DROPPED, A_WINS, WINS_BY_STONEWALLING])
def test_a_score_survives_being_stored_as_json(score):
    assert PairScore.from_json(json.loads(json.dumps(score.as_json()))) == score
