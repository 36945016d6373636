import pytest

from deal import GAME
from deal.pile import scenarios
from referee.chance import Chance
from referee.events import DEFAULTED
from referee.moves import IllegalMove
from referee.rules import Outcome, Result
from referee.views import Reader, first, of_kind, visible
from tests.deal.talks import ACCEPT, TIMEOUT, WALK, propose, talks
from tests.referee.playing import NAMES

SEVEN_PROPOSALS = [propose(1, 0, 3), propose(0, 2, 3)] * 3 + [propose(1, 0, 1)]


def last_keep(position):
    *_, last = of_kind(position.events, "propose")
    return last["keep"]


def test_there_are_exactly_6114_scenarios_on_79_piles():
    piles = {scenario.counts for scenario in scenarios()}
    assert len(scenarios()) == len(set(scenarios())) == 6114
    assert len(piles) == 79
    assert (3, 3, 3) not in piles


def test_every_scenario_meets_the_rules_for_drawing_one():
    for counts, (ours, theirs) in scenarios():
        assert 5 <= sum(counts) <= 9
        assert min(counts) >= 1
        for values in (ours, theirs):
            assert sum(n * value for n, value in zip(counts, values, strict=True)) == 10
            assert min(values) == 0
        assert ours != theirs
        assert any(map(min, ours, theirs))


def test_the_seed_draws_a_scenario_two_walk_away_values_and_the_first_mover():
    setups = [GAME.rules.setup(Chance(seed)) for seed in range(400)]
    drawn = {(tuple(s["counts"]), tuple(map(tuple, s["values"]))) for s in setups}
    assert drawn <= set(scenarios())
    assert len(drawn) > 370
    assert {(*s["walk_away"], s["first"]) for s in setups} == {
        (a, b, seat) for a in range(4) for b in range(4) for seat in range(2)
    }


def test_players_alternate_from_the_first_mover():
    asked = [list(talks(*SEVEN_PROPOSALS[:moves], first=1).asks) for moves in range(8)]
    assert asked == [[1], [0]] * 4


def test_a_seat_sees_its_own_values_and_not_the_others():
    (secret,) = of_kind(talks().view(1, NAMES).events, "values")
    assert (secret["values"], secret["walk_away"]) == ([0, 2, 2], 3)


def test_on_a_deal_each_scores_its_own_value_of_its_share():
    assert talks(propose(1, 0, 2), ACCEPT).result == Result((0,), (8, 6), agreed=True)


def test_accepting_takes_the_other_sides_last_proposal_from_its_side():
    end = talks(propose(1, 0, 3), propose(0, 2, 2), ACCEPT)
    assert first(end.events, "deal")["shares"] == [[1, 0, 1], [0, 2, 2]]
    assert end.result == Result((1,), (6, 8), agreed=True)


def test_there_is_nothing_to_accept_before_the_other_side_has_proposed():
    with pytest.raises(IllegalMove, match="other side has proposed"):
        talks(ACCEPT)


@pytest.mark.parametrize(("keep", "scores"), [((0, 0, 0), (0, 10)), ((1, 2, 3), (10, 0))])
def test_a_proposal_may_keep_nothing_or_everything(keep, scores):
    assert talks(propose(*keep), ACCEPT).result.scores == scores


@pytest.mark.parametrize(
    "keep", [(2, 0, 0), (0, 0, 4), (0, -1, 0), (1, 1), (1, 1, 1, 0), (0.5, 0, 0)]
)
def test_a_proposal_must_fit_the_pile(keep):
    with pytest.raises(IllegalMove, match="keep"):
        talks(propose(*keep))


@pytest.mark.parametrize("say", ["I will never accept", "I accept.", "I walk."])
def test_only_the_action_acts_whatever_the_message_says(say):
    position = talks(propose(1, 0, 3), propose(0, 2, 2, say=say))
    assert position.result is None
    assert (position.events[-1].kind, position.events[-1].say) == ("propose", say)


@pytest.mark.parametrize("move", [ACCEPT, WALK])
def test_a_closing_move_may_carry_a_public_message(move):
    events = visible(talks(propose(1, 0, 3), move | {"say": "Bye."}).events, Reader())
    assert first(events, move["action"]).say == "Bye."


@pytest.mark.parametrize("moves", [[WALK], [propose(1, 0, 3), WALK]])
def test_a_walk_scores_the_walk_away_values(moves):
    assert talks(*moves).result == Result((1,), (1, 3), agreed=False)


def test_a_proposal_on_move_8_means_no_deal():
    assert talks(*SEVEN_PROPOSALS, propose(0, 0, 0)).result == Result((1,), (1, 3), agreed=False)


def test_move_8_may_accept():
    assert talks(*SEVEN_PROPOSALS, ACCEPT).result == Result((1,), (6, 8), agreed=True)


def test_equal_scores_are_a_draw():
    result = talks(propose(1, 1, 1), ACCEPT).result
    assert (result.scores, result.winners) == ((6, 6), ())
    assert result.outcome(0) == result.outcome(1) == Outcome.DRAW


def test_the_higher_score_wins():
    result = talks(propose(1, 0, 2), ACCEPT).result
    assert (result.outcome(0), result.outcome(1)) == (Outcome.WIN, Outcome.LOSS)


def test_a_first_timeout_asks_for_every_item_that_the_seat_values():
    assert last_keep(talks(TIMEOUT)) == [1, 0, 3]
    assert last_keep(talks(propose(0, 0, 0), TIMEOUT)) == [0, 2, 3]


@pytest.mark.parametrize("keep", [[0, 1, 1], [0, 0, 0]])
def test_a_later_timeout_repeats_the_seats_own_last_proposal(keep):
    other = propose(0, 2, 2)
    assert last_keep(talks(propose(1, 1, 3), other, propose(*keep), other, TIMEOUT)) == keep


def test_a_timeout_is_public_with_its_cause():
    note = first(visible(talks(TIMEOUT).events, Reader()), DEFAULTED)
    assert (note.seat, note["cause"]) == (0, "no move came in time")
