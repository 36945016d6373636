from collections import Counter

import pytest

from murder import GAME
from murder.casting import casts_of
from referee.chance import Chance
from referee.events import DEFAULTED, EVERYONE
from referee.moves import IllegalMove, NoMove, parse
from referee.position import Position
from referee.shapes import BadSetup
from referee.views import Reader, of_kind, visible
from tests.murder.table import at, cycle, discuss, eject, last, night, opening, vote
from tests.referee.playing import after


def shares(seats):
    """Of rounds, by their numbers of murderers and detectives."""
    casts = [c for seed in range(200) for c in casts_of({"seats": seats}, Chance(seed))]
    counts = Counter((cast.count("murderer"), cast.count("detective")) for cast in casts)
    return {pair: count / len(casts) for pair, count in counts.items()}


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        (4, {(1, 1): 1}),
        (5, {(1, 1): 1}),
        (6, {(1, 1): 1 / 2, (2, 1): 1 / 4, (1, 2): 1 / 4}),
        (7, {(1, 1): 1 / 2, (2, 1): 1 / 4, (1, 2): 1 / 4}),
        (8, {(1, 1): 4 / 16, (2, 1): 5 / 16, (1, 2): 5 / 16, (2, 2): 2 / 16}),
    ],
)
def test_larger_tables_may_draw_a_second_murderer_or_detective(seats, expected):
    assert shares(seats) == pytest.approx(expected, abs=0.04)


def test_without_a_setup_six_seats_play_five_rounds_with_roles_drawn_anew():
    setup = GAME.rules.setup(Chance(1))
    assert (setup["seats"], setup["rounds"]) == (6, 5)
    assert len(set(map(tuple, setup["roles"]))) > 1


def test_the_formats_seat_six_for_one_round_and_for_five():
    openings = [GAME.opening(1, game_format) for game_format in GAME.formats]
    assert [(len(p.seats), last(p, "round")["rounds"]) for p in openings] == [(6, 1), (6, 5)]


@pytest.mark.parametrize(
    "setup",
    [
        *({"seats": seats} for seats in (3, 9, "6", None)),
        *({"rounds": rounds} for rounds in (0, 6, True)),
        {"seats": 4, "rounds": 2, "roles": [["citizen"] * 4]},
        {"seats": 4, "rounds": 1, "roles": [["citizen"] * 5]},
        {"seats": 4, "rounds": 1, "roles": [["citizen", "mole", [], None]]},
        {"seats": 4, "rounds": 4, "roles": ["citizen"] * 4},
    ],
)
def test_a_setup_of_the_wrong_shape_or_range_is_refused(setup):
    with pytest.raises(BadSetup):
        Position.opening(GAME.rules, 1, setup)


@pytest.mark.parametrize(("cast", "how"), [("CCCC", "citizens"), ("MMMC", "murderers")])
def test_a_given_cast_that_no_seed_would_draw_is_judged_after_the_first_vote(cast, how):
    assert last(vote(discuss(opening(cast))), "round_over")["how"] == how


def test_murderers_know_each_other_and_nobody_else_knows_anything():
    roles = list(of_kind(opening("MDCMCD").events, "role"))
    assert [role.audience for role in roles] == [(seat,) for seat in range(6)]
    assert [role.data.get("partners") for role in roles] == [[3], None, None, [0], None, None]


def test_each_player_has_two_turns_in_the_announced_order():
    start = opening("MDCCC")
    speakers = [event.seat for event in of_kind(discuss(start).events, "speak")]
    assert speakers == last(start, "discussion")["order"] * 2
    assert sorted(speakers[:5]) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("action", ["accuse", "defend", "investigate"])
def test_nobody_aims_a_turn_at_itself(action):
    with pytest.raises(IllegalMove):
        parse(discuss(opening("MDCC"), until=1).asks[1], at(action, 1))


@pytest.mark.parametrize(("target", "is_murderer"), [(0, True), (2, False)])
def test_an_investigation_is_a_speech_in_public_and_a_finding_in_private(target, is_murderer):
    position = discuss(opening("MDCC"), until=1)
    speech, finding = after(position, {1: at("investigate", target, say="Hm.")}).events[-2:]
    assert (speech.as_json(), speech.audience) == (
        {"kind": "speak", "seat": 1, "say": "Hm."},
        EVERYONE,
    )
    assert (finding.audience, finding.seat, finding["is_murderer"]) == ((1,), None, is_murderer)


def test_only_a_detective_investigates_and_only_once_a_round():
    later = cycle(opening("MDCCC", "MDCCC"), {1: [at("investigate", 2)]})
    for seat in (1, 2):
        with pytest.raises(IllegalMove, match="once a round"):
            parse(discuss(later, until=seat).asks[seat], at("investigate", 0))
    next_round = eject(discuss(later), 0)
    assert "investigate" in discuss(next_round, until=1).asks[1].actions


@pytest.mark.parametrize("seat", range(4))
def test_a_failed_turn_is_a_pass_whose_cause_betrays_no_role(seat):
    position = discuss(opening("MDCC"), until=seat).after({seat: NoMove("investigate needs...")})
    assert last(position, DEFAULTED)["cause"] == "no legal move came in time"
    assert last(position, "pass").seat == seat


@pytest.mark.parametrize("votes", [{0: 2, 1: 2, 2: 0, 3: 0}, {0: 2, 1: 2}, {1: 0}])
def test_a_tie_or_a_winning_skip_ejects_nobody(votes):
    position = vote(discuss(opening("MDCC")), votes)
    assert [event.kind for event in position.events[-2:]] == ["nobody_ejected", "night"]


def test_an_ejection_shows_the_role_and_a_murder_names_only_the_victim():
    position = night(eject(discuss(opening("MDCCCC")), 1), {0: 2})
    assert last(position, "ejected").data == {"target": 1, "role": "detective"}
    public = [
        e.as_json() for e in visible(position.events, Reader()) if e.step == position.step - 1
    ]
    assert public[:-1] == [{"kind": "murdered", "target": 2}]


def test_at_night_murderers_aim_at_the_others_and_detectives_at_anyone_alive():
    asks = eject(discuss(opening("MMDCCCC")), 6).asks
    assert {seat: {a: t.seats for a, t in ask.actions.items()} for seat, ask in asks.items()} == {
        0: {"murder": (2, 3, 4, 5)},
        1: {"murder": (2, 3, 4, 5)},
        2: {"protect": (0, 1, 2, 3, 4, 5)},
    }
    assert all(ask.secret for ask in asks.values())


def test_the_seed_picks_between_the_murderers_targets():
    nights = (cycle(opening("MMDCCC", seed=seed), targets={0: 3, 1: 4}) for seed in range(12))
    assert {last(position, "murdered")["target"] for position in nights} == {3, 4}


def test_a_detective_may_protect_itself_night_after_night():
    position = cycle(cycle(opening("MDCC"), targets={0: 1, 1: 1}), targets={0: 1, 1: 1})
    assert len(list(of_kind(position.events, "nobody_died"))) == 2


def test_a_detective_killed_while_protecting_is_not_asked_or_offered_again_that_round():
    position = cycle(opening("MDCCC", "MDCCC"), {1: [at("investigate", 0)]}, targets={0: 1, 1: 2})
    assert 1 not in last(position, "discussion")["order"]
    ballots = discuss(position).asks
    assert (list(ballots), ballots[0].actions["vote"].seats) == ([0, 2, 3, 4], (2, 3, 4))


def test_ejecting_the_last_murderer_ends_the_match_with_no_night():
    end = eject(discuss(opening("MDCC")), 0)
    assert [event.kind for event in end.events[-3:]] == ["ejected", "round_over", "result"]
    assert not end.asks


def test_the_round_goes_on_while_one_of_two_murderers_is_left():
    assert list(eject(discuss(opening("MMDCCC")), 0).asks) == [1, 2]


def test_the_dead_come_back_and_are_out_only_in_the_last_round():
    position = cycle(opening("MDCCC", "CMDCC"), targets={0: 4})
    assert not position.out
    position = eject(discuss(position), 0)
    assert sorted(last(position, "discussion")["order"]) == [0, 1, 2, 3, 4]
    assert cycle(position, targets={1: 4}).out == {4}


@pytest.mark.parametrize(
    ("rounds", "countdown"),
    [(1, [None, None]), (2, [1, 0, 0]), (3, [2, 1, 0, 0]), (5, [3, 2, 1, 0, 0, 0])],
)
def test_predictions_lock_when_half_the_rounds_rounded_up_are_complete(rounds, countdown):
    positions = [opening(*["MDCC"] * rounds)]
    while positions[-1].asks:
        positions.append(eject(discuss(positions[-1]), 0))
    assert [GAME.rounds_until_lock(visible(p.events, Reader())) for p in positions] == countdown
