import pytest

from referee.views import of_kind
from tests.murder.table import PASS, SPEAK, at, cycle, discuss, eject, last, night, opening, vote


def quiet_cycles(position, count):
    for _ in range(count):
        position = cycle(position)
    return position


@pytest.mark.parametrize(("before", "speed"), [(0, 20), (2, 10), (4, 0)])
def test_a_citizens_win_pays_for_speed_for_the_right_vote_and_for_living(before, speed):
    end = vote(discuss(quiet_cycles(opening("MDCCC"), before)), {1: 0, 2: 0, 3: 0, 0: 4})
    voter = 15 + speed + 15 + 8
    assert end.result.scores == (0, voter, voter, voter, voter - 15)


def test_the_dead_share_a_citizens_win_and_two_right_votes_pay_once():
    position = cycle(opening("MDCCC"), votes={1: 0, 2: 0}, targets={0: 2})
    assert eject(discuss(position), 0).result.scores == (0, 53, 45, 53, 53)


@pytest.mark.parametrize(("target", "points"), [(0, 68), (2, 58)])
def test_an_investigation_pays_ten_only_if_it_found_a_murderer(target, points):
    end = eject(discuss(opening("MDCC"), {1: [at("investigate", target)]}), 0)
    assert end.result.scores[1] == points


def test_each_stopped_murder_pays_every_detective_who_stopped_it():
    position = cycle(opening("MDDCCC"), targets={0: 3, 1: 3, 2: 3})
    position = cycle(position, targets={0: 4, 1: 4, 2: 5})
    assert eject(discuss(position), 0).result.scores == (0, 48 + 24, 48 + 12, 48, 48, 48)


def test_protecting_the_target_that_the_seed_did_not_pick_stops_nothing():
    paid = set()
    for seed in range(8):
        position = cycle(opening("MMDCCCC", seed=seed), targets={0: 3, 1: 4, 2: 3})
        end = eject(discuss(night(eject(discuss(position), 0))), 1)
        deaths = len(list(of_kind(end.events, "murdered")))
        paid.add((deaths, last(end, "round_over")["awards"][2].get("saves")))
    assert paid == {(0, 12), (1, None)}


def test_a_murderers_win_pays_for_kills_and_nothing_for_a_detectives_work():
    position = cycle(opening("MDCC"), {1: [at("investigate", 0)]}, {2: 0}, {0: 3, 1: 3})
    end = cycle(cycle(position, targets={0: 2}), targets={0: 3})
    assert end.result.scores == (30 + 24 + 5, 5, 15, 0)


def test_an_ejected_murderer_shares_the_win_and_a_partners_vote_earns_no_bonus():
    position = night(eject(discuss(opening("MMDCC")), 0), {1: 2})
    end = eject(discuss(position), 3)
    assert end.result.scores == (42, 47, 15, 15, 20)


def test_a_round_is_drawn_after_the_fifth_night_and_pays_no_right_vote():
    position = vote(discuss(quiet_cycles(opening("MDCC"), 4)), {1: 0})
    assert position.result is None
    assert night(position, {0: 3}).result.scores == (10, 10, 10, 5)


def test_a_kill_on_the_fifth_night_can_still_win_the_round():
    position = quiet_cycles(cycle(opening("MDCC"), targets={0: 3}), 3)
    assert cycle(position, targets={0: 2}).result.scores == (59, 5, 0, 0)


@pytest.mark.parametrize(
    ("turns", "cost"),
    [
        (["sp", "ps", "sp"], 0),
        (["pp"], 5),
        (["pp", "ps"], 5),
        (["ps"] * 4, 8),
        (["pp", "pp"], 18),
        (["pp"] * 5, 33),
        (["tt"], 5),
    ],
)
def test_passes_and_timeouts_cost_five_a_silent_cycle_and_eight_once_past_three(turns, cost):
    position = opening("MDCC")
    for pair in turns:
        position = cycle(position, {2: [{"p": PASS, "s": SPEAK, "t": None}[m] for m in pair]})
    assert quiet_cycles(position, 5 - len(turns)).result.scores[2] == 10 - cost


def test_a_shared_highest_total_is_a_draw_for_those_who_share_it():
    result = eject(discuss(opening("MDCC")), 0).result
    assert (result.winners, result.roles) == ((), ("murderer", "detective", "citizen", "citizen"))
    assert list(map(result.outcome, range(4))) == ["loss", "draw", "draw", "draw"]


def test_the_highest_total_over_the_rounds_wins_and_passes_do_not_carry_over():
    position = cycle(opening("MDCC", "CMDC"), {3: [PASS, PASS]})
    position = eject(discuss(position, {3: [PASS]}), 0)
    result = eject(discuss(position, {3: [PASS]}), 1).result
    assert result.scores == (0 + 58, 53 + 0, 53 + 58, 48 + 58)
    assert (result.winners, result.roles) == ((2,), ("mixed",) * 4)
