import json
from collections import Counter

import pytest

from mafia import GAME
from mafia.rules import ROOMS
from referee.match_file import referee_text
from referee.moves import IllegalMove
from referee.views import Reader, of_kind, visible
from tests.mafia.table import (
    ADA,
    BEN,
    DETECTIVE,
    DOCTOR,
    ELI,
    FAY,
    ROLES,
    cycle,
    day,
    night,
    opening,
    to_the_end,
)
from tests.mole.table import SKIP, vote
from tests.referee.playing import NAMES, after


def targets(position, seat):
    return [move["target"] for move in position.asks[seat].legal_moves() if "target" in move]


def news(position, reader=None):
    seen = visible(position.events, reader or Reader())
    return [event.as_json() for event in seen if event.step == position.step - 1]


def refereed(roles, moves):
    match = {"format": 1, "game": "mafia", "seed": 7, "setup": {"roles": roles}, "moves": moves}
    (line,) = referee_text(json.dumps(match))
    return line


def test_the_seed_deals_two_mafia_a_detective_a_doctor_and_two_citizens():
    deals = {tuple(GAME.opening(seed).setup["roles"]) for seed in range(30)}
    assert len(deals) > 20
    assert all(Counter(deal) == Counter(ROLES) for deal in deals)


def test_only_the_mafia_know_each_other():
    knowing = [s for s in range(6) if any(of_kind(opening().view(s, NAMES).events, "partners"))]
    assert knowing == [ADA, BEN]


def test_the_night_asks_only_the_seats_with_an_action_and_offers_the_right_targets():
    position = opening()
    assert {
        seat: (*ask.actions, targets(position, seat)) for seat, ask in position.asks.items()
    } == {
        ADA: ("kill", [2, 3, 4, 5]),
        BEN: ("kill", [2, 3, 4, 5]),
        DETECTIVE: ("investigate", [0, 1, 3, 4, 5]),
        DOCTOR: ("protect", [0, 1, 2, 3, 4, 5]),
    }


def test_a_death_is_announced_with_a_room_and_names_the_victim_only():
    death, *_ = news(night(opening(), {ADA: DOCTOR, BEN: DOCTOR}))
    assert death.pop("room") in ROOMS
    assert death == {"kind": "killed", "target": DOCTOR}


def test_when_the_mafia_differ_the_seed_picks_one_of_their_targets():
    deaths = {night(opening(seed=seed), {ADA: ELI, BEN: FAY}).out for seed in range(20)}
    assert deaths == {frozenset({ELI}), frozenset({FAY})}


def test_one_mafia_player_kills_alone_if_the_other_times_out():
    assert night(opening(), {BEN: ELI}).out == {ELI}


def test_a_protected_target_lives_and_the_town_hears_what_it_would_of_no_attack():
    saved = night(opening(), {ADA: ELI, BEN: ELI, DOCTOR: ELI})
    assert not saved.out
    assert news(saved) == news(night(opening(), {}))
    assert news(saved)[0] == {"kind": "nobody_died"}


@pytest.mark.parametrize("patient", [DOCTOR, ELI])
def test_the_doctor_may_not_protect_one_player_two_nights_running(patient):
    second = cycle(opening(), {DOCTOR: patient})
    with pytest.raises(IllegalMove):
        night(second, {DOCTOR: patient})
    assert patient in targets(cycle(second, {DOCTOR: FAY}), DOCTOR)
    assert patient in targets(cycle(second), DOCTOR)


@pytest.mark.parametrize(("target", "is_mafia"), [(BEN, True), (DOCTOR, False)])
def test_the_detective_learns_whether_its_target_is_mafia(target, is_mafia):
    (finding,) = of_kind(night(opening(), {DETECTIVE: target}).events, "investigate")
    assert (finding["is_mafia"], finding.audience) == (is_mafia, (DETECTIVE,))


def test_a_detective_killed_as_it_investigates_is_never_asked_or_offered_again():
    position = cycle(opening(), {ADA: DETECTIVE, DETECTIVE: ADA})
    assert list(position.asks) == [ADA, BEN, DOCTOR]
    assert all(DETECTIVE not in targets(position, seat) for seat in position.asks)


def test_a_day_is_five_turns_in_which_all_the_living_speak_at_once():
    position = night(opening(), {ADA: FAY})
    for _ in range(5):
        assert {s: list(ask.actions) for s, ask in position.asks.items()} == {
            s: ["speak"] for s in range(5)
        }
        position = after(position, {})
    assert list(position.asks[ADA].actions) == ["vote", "skip"]


@pytest.mark.parametrize(
    ("choices", "ejected"),
    [
        ((ELI, ELI, ADA, ADA, ADA), {ADA}),
        ((ELI, ELI, ADA, BEN, SKIP), {ELI}),
        ((ELI, ELI, ADA, ADA, SKIP), set()),
        ((SKIP, SKIP, ADA, ADA, BEN), set()),
        ((SKIP, SKIP, SKIP, ADA, ADA), set()),
    ],
)
def test_a_player_is_ejected_only_with_more_votes_than_any_other_choice(choices, ejected):
    position = cycle(opening(), {ADA: FAY}, dict(enumerate(choices)))
    shown = {event["target"]: event["role"] for event in of_kind(position.events, "ejected")}
    assert shown == {seat: ROLES[seat] for seat in ejected}


def test_ejecting_the_last_mafia_ends_the_match_before_night_and_the_dead_share_the_win():
    position = cycle(opening(), {ADA: FAY}, dict.fromkeys((2, 3, 4), ADA))
    end = cycle(position, {BEN: ELI}, dict.fromkeys((2, 3), BEN))
    assert (end.result.winners, end.result.scores) == ((2, 3, 4, 5), None)
    assert [event.kind for event in end.events[-2:]] == ["ejected", "result"]


def test_two_against_two_plays_on_and_the_next_death_wins_it_for_the_mafia():
    level = cycle(opening(), {ADA: FAY}, dict.fromkeys((0, 1, 2), ELI))
    assert level.result is None
    assert night(level, {ADA: DOCTOR}).result.winners == (ADA, BEN)


def test_the_mafia_can_win_by_a_vote():
    level = day(night(cycle(opening(), {ADA: FAY}), {ADA: ELI}))
    assert vote(level, {ADA: DOCTOR, BEN: DOCTOR, DOCTOR: ADA}).result.winners == (ADA, BEN)


def test_a_doctor_with_one_legal_move_is_still_asked_and_ejected_mafia_share_the_win():
    position = cycle(opening(), {ADA: FAY}, dict.fromkeys((2, 3, 4), ADA))
    position = cycle(position, {BEN: ELI, DOCTOR: DOCTOR}, {BEN: DETECTIVE, DOCTOR: DETECTIVE})
    assert targets(position, DOCTOR) == [BEN]
    assert night(position, {BEN: DOCTOR, DOCTOR: BEN}).result.winners == (ADA, BEN)


def test_it_is_a_draw_after_the_tenth_vote():
    end = to_the_end(opening())
    assert (end.result.winners, end.step - 1) == ((), 10 * (1 + 5 + 1))


def test_a_win_in_the_tenth_vote_is_no_draw():
    position = cycle(opening(), {}, dict.fromkeys((2, 3, 4, 5), ADA))
    for _ in range(8):
        position = cycle(position)
    assert cycle(position, {}, dict.fromkeys((2, 3, 4, 5), BEN)).result.winners == (2, 3, 4, 5)


def test_private_fields_are_kept_by_day_and_are_harmless_at_night_and_in_a_vote():
    inner = {"plan": "Wait.", "emotions": {"fear": 1}, "bluff": True, "suspicions": {"4": 0.5}}
    position = after(opening(), {ADA: {"action": "kill", "target": FAY, "say": "Hush.", **inner}})
    position = day(after(position, {ADA: {"action": "speak", **inner}}))
    position = after(position, {ADA: {"action": "skip", "say": "Hush.", **inner}})
    (thought,) = of_kind(position.events, "thought")
    assert thought.data == inner | {"emotions": "fear 1", "bluff": "yes"}
    assert not any(event.say for event in position.events)


def test_a_given_setup_need_not_hold_the_usual_cast():
    kill, guard = {"action": "kill", "target": 5}, {"action": "protect", "target": 4}
    line = refereed(
        [*["mafia"] * 3, "doctor", "doctor", "citizen"],
        [[kill], [None], [kill], [guard], [guard], []],
    )
    assert line == {"finished": True, "winners": [0, 1, 2], "scores": None}


@pytest.mark.parametrize(
    "roles",
    [None, ROLES[:5], [*ROLES[:5], "mole"], [*ROLES[:5], []], ["citizen"] * 6, ["mafia"] * 6],
)
def test_a_malformed_setup_is_refused(roles):
    assert '"roles" must be' in refereed(roles, [[]] * 6)["error"]
