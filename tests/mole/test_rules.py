from collections import Counter
from dataclasses import replace

import pytest

from mole import GAME
from referee.chance import Chance
from referee.events import DEFAULTED
from referee.moves import IllegalMove
from referee.views import Reader, first, of_kind, visible
from tests.mole.table import SKIP, ballot, cycle, day, is_day, night, opening, vote
from tests.referee.playing import NAMES, after


@pytest.fixture
def first_vote():
    """Seat 0 is the Mole, and seat 5 is out."""
    return day(night(opening(), 5))


def news(position):
    """What a spectator learnt from the last step."""
    events = visible(position.events, Reader())
    return [event.as_json() for event in events if event.step == position.step - 1]


def test_the_seed_makes_any_one_of_six_seats_the_mole():
    setups = [GAME.rules.setup(Chance(seed))["roles"] for seed in range(600)]
    assert all(sorted(roles) == ["crew"] * 5 + ["mole"] for roles in setups)
    moles = Counter(roles.index("mole") for roles in setups)
    assert all(70 < moles[seat] < 130 for seat in range(6))


def test_a_seat_is_told_its_own_role_and_no_other():
    for seat, role in [(2, "mole"), (3, "crew")]:
        (told,) = of_kind(opening(mole=2).view(seat, NAMES).events, "role")
        assert told.data == {"holder": seat, "role": role}


def test_the_match_starts_at_night_when_only_the_mole_is_asked_and_must_disable():
    ((seat, ask),) = opening(mole=2).asks.items()
    assert (seat, ask.secret) == (2, True)
    assert ask.legal_moves() == [{"action": "disable", "target": t} for t in (0, 1, 3, 4, 5)]


def test_the_morning_names_the_victim_and_not_the_mole():
    morning = night(opening(), 5)
    assert morning.out == {5}
    assert news(morning) == [
        {"kind": "disabled", "target": 5},
        {"kind": "day", "cycle": 1, "order": [2, 4, 1, 3, 0]},
    ]


def test_a_timeout_at_night_disables_a_seeded_crew_member():
    victims = {seat for seed in range(40) for seat in after(opening(2, seed), {}).out}
    assert victims == {0, 1, 3, 4, 5}


def test_only_the_mole_learns_of_a_timeout_at_night():
    morning = after(opening(), {})
    told = [s for s in range(6) if list(of_kind(morning.view(s, NAMES).events, DEFAULTED))]
    assert told == [0]


def test_a_message_with_a_night_move_or_a_vote_is_dropped():
    position = after(opening(), {0: {"action": "disable", "target": 5, "say": "psst"}})
    position = after(day(position), {1: ballot(0) | {"say": "psst"}})
    assert "psst" not in repr(position.events)


@pytest.mark.parametrize("seed", range(8))
def test_the_announced_order_is_played_twice_each_day_and_starts_with_someone_new(seed):
    position, openers = opening(seed=seed), set()
    for victim in (5, 4, 3):
        position, spoke = night(position, victim), []
        order = position.events[-1]["order"]
        while is_day(position):
            spoke += position.asks
            position = after(position, {})
        assert sorted(order) == list(range(victim))
        assert spoke == order * 2
        assert order[0] not in openers
        openers = {order[0]}
        position = vote(position, {})


def test_a_speaker_has_seen_the_messages_before_its_own():
    position = day(night(opening(), 5), {2: "First.", 4: "Second."}, until=1)
    heard = of_kind(position.view(1, NAMES).events, "speak")
    assert [speech.say for speech in heard] == ["First.", "Second."]


def test_a_timeout_by_day_is_a_flagged_silence():
    flag, speech = news(after(night(opening(), 5), {}))
    assert (flag["kind"], speech) == (DEFAULTED, {"kind": "speak", "seat": 2})


def test_all_the_living_vote_at_once(first_vote):
    assert list(first_vote.asks) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("target", [1, 5, 6], ids=["itself", "out", "no such seat"])
def test_a_vote_must_be_for_another_living_player(first_vote, target):
    with pytest.raises(IllegalMove):
        vote(first_vote, {1: target})


def test_the_mole_cannot_disable_a_player_who_is_out():
    with pytest.raises(IllegalMove):
        night(cycle(opening(), 5), 5)


def test_the_most_votes_eject_without_a_majority_and_votes_and_role_are_shown(first_vote):
    position = vote(first_vote, {0: 4, 1: 4, 2: 0, 3: SKIP, 4: 1})
    assert position.out == {4, 5}
    assert news(position) == [
        {"kind": "vote", "seat": 0, "target": 4},
        {"kind": "vote", "seat": 1, "target": 4},
        {"kind": "vote", "seat": 2, "target": 0},
        {"kind": "skip", "seat": 3},
        {"kind": "vote", "seat": 4, "target": 1},
        {"kind": "ejected", "target": 4, "role": "crew"},
        {"kind": "night", "cycle": 2},
    ]


@pytest.mark.parametrize(
    "choices", [(4, 4, 0, 0, 1), (SKIP, SKIP, 0, 0, 1)], ids=["two players", "a player and skip"]
)
def test_a_tied_vote_ejects_nobody(first_vote, choices):
    assert vote(first_vote, dict(enumerate(choices))).out == {5}


def test_a_vote_that_skip_wins_ejects_nobody(first_vote):
    position = vote(first_vote, {0: SKIP, 1: SKIP, 2: SKIP, 3: 0, 4: 0})
    assert position.out == {5}
    assert {"kind": "nobody_ejected"} in news(position)


def test_a_timeout_in_a_vote_counts_as_a_skip(first_vote):
    assert vote(first_vote, {3: 0, 4: 0}).out == {5}


def test_ejecting_the_mole_wins_for_all_five_crew_and_no_night_begins(first_vote):
    end = vote(first_vote, {1: 0, 2: 0, 3: 0})
    assert (end.result.winners, end.result.scores, end.asks) == ((1, 2, 3, 4, 5), None, {})
    assert end.result.roles == ("mole", "crew", "crew", "crew", "crew", "crew")
    assert [event["kind"] for event in news(end)[-2:]] == ["ejected", "result"]


@pytest.fixture
def three_left():
    return day(night(cycle(opening(), 5, {0: 4, 1: 4, 2: 4}), 3))


def test_the_last_two_crew_can_still_win(three_left):
    assert vote(three_left, {0: 1, 1: 0, 2: 0}).result.winners == (1, 2, 3, 4, 5)


def test_the_mole_wins_when_a_vote_leaves_one_crew_member(three_left):
    assert vote(three_left, {0: 1, 1: 0, 2: 1}).result.winners == (0,)


def test_the_mole_wins_when_a_night_leaves_one_crew_member_and_no_day_begins(three_left):
    end = night(vote(three_left, {}), 1)
    assert end.result.winners == (0,)
    assert [event["kind"] for event in news(end)] == ["disabled", "result"]


def test_the_mole_wins_by_surviving_six_cycles(first_vote):
    # Six seats never get that far, so the test moves the calendar on.
    fifth, sixth = (replace(first_vote, state=replace(first_vote.state, cycle=n)) for n in (5, 6))
    assert vote(fifth, {}).result is None
    assert vote(sixth, {}).result.winners == (0,)
    assert first(vote(sixth, {}).events, "result")["how"] == "survived"
    assert vote(sixth, {1: 0, 2: 0, 3: 0}).result.winners == (1, 2, 3, 4, 5)
