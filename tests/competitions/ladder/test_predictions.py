from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Sum
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.coaches import find_or_add_coach
from competitions.ladder.models import LedgerLine
from competitions.ladder.points import balance_of
from competitions.ladder.predictions import DRAW, Market, StakeRefused, place_stake, share_out
from competitions.ladder.settling import settle
from matches import runner
from matches.access import MatchAccess, Visitor
from matches.ending import void
from matches.exhibitions import schedule_exhibition
from matches.models import Match
from referee.catalog import load_game
from referee.chance import Chance
from referee.game import Format
from tests.making import client_of, finish, page, play_steps, start, text_of

MURDER = load_game("murder")
TWO_SHORT_ROUNDS = Format("murder-long", "", 1, 1, 50, setup={"seats": 4, "rounds": 2})


@pytest.fixture
def match(db):
    return schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now() - timedelta(seconds=1))


def spectators(count):
    return [find_or_add_coach(f"fan{number}@example.com")[0] for number in range(count)]


def market_of(match):
    return Market.of(MatchAccess.or_404(match.pk, Visitor()))


def total(prefix):
    lines = LedgerLine.objects.filter(key__startswith=prefix)
    return lines.aggregate(total=Sum("amount", default=0))["total"]


def end_with_winner(match, seat):
    finish(match)
    match.seats.update(outcome="draw" if seat == DRAW else "loss")
    match.seats.filter(number=seat).update(outcome="win")
    settle(match.pk)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.integers(1, 100), min_size=1, max_size=12), st.integers(0, 1000))
def test_the_whole_pool_is_shared_to_within_a_point_of_each_share(stakes, lost):
    pool = sum(stakes) + lost
    shares = share_out(pool, dict(enumerate(stakes)))
    assert sum(shares.values()) == pool
    assert all(abs(shares[n] - pool * stake / sum(stakes)) < 1 for n, stake in enumerate(stakes))


@pytest.mark.parametrize("winner", [2, DRAW])
def test_those_who_were_right_share_the_pool_by_stake_once(match, winner):
    small, large, wrong = spectators(3)
    for coach, outcome, amount in ((small, winner, 10), (large, winner, 20), (wrong, 0, 70)):
        place_stake(coach, match.pk, outcome, amount)

    end_with_winner(match, winner)
    settle(match.pk)

    assert [balance_of(coach) for coach in (small, large, wrong)] == [90 + 33, 80 + 67, 30]


@pytest.mark.parametrize("ending", ["nobody was right", "void"])
def test_stakes_go_back(match, ending):
    coaches = spectators(2)
    for outcome, coach in enumerate(coaches):
        place_stake(coach, match.pk, outcome, 25 + outcome)

    if ending == "void":
        void(match, "The model went down.")
        settle(match.pk)
    else:
        end_with_winner(match, 3)

    assert [balance_of(coach) for coach in coaches] == [100, 100]


@pytest.mark.parametrize(
    ("backed", "news"),
    [
        (0, "You staked 30 points on {0}, and lost the stake."),
        (DRAW, "You staked 30 points on a draw, and lost the stake."),
        (2, "You staked 30 points on {2}, were right, and got 40 back."),
    ],
)
def test_the_page_says_who_won_and_what_became_of_a_stake(match, stranger, backed, news):
    coach, right = spectators(2)
    place_stake(coach, match.pk, backed, 30)
    place_stake(right, match.pk, 1 if backed == 2 else 2, 10)
    end_with_winner(match, 2)

    names, address = market_of(match).access.names, f"/matches/{match.pk}/predictions/"
    own, public = text_of(client_of(coach).get(address)), text_of(stranger.get(address))
    assert news.format(*names) in own and "You staked" not in public
    assert all(f"{names[2]} won" in each and "will win" not in each for each in (own, public))


def test_the_page_of_a_void_match_looks_again_until_the_stake_is_returned(match):
    (coach,) = spectators(1)
    place_stake(coach, match.pk, DRAW, 30)
    void(match, "The model went down.")
    client, address = client_of(coach), f"/matches/{match.pk}/predictions/"
    assert "settled in a moment" in page(client.get(address)).select_one("[hx-get]").text

    settle(match.pk)

    shown = client.get(address)
    assert "This match is void. Your stake of 30 points on a draw was returned." in text_of(shown)
    assert not page(shown).select("[hx-get]")


def test_the_market_locks_when_half_the_rounds_are_complete(match, stranger):
    assert "Predictions lock in 1 round." in text_of(stranger.get(match.get_absolute_url()))
    while not match.events.filter(kind="round_over").exists():
        assert market_of(match).is_open
        play_steps(match, 1)

    with pytest.raises(StakeRefused, match="closed"):
        place_stake(*spectators(1), match.pk, 0, 10)
    assert "Predictions are locked." in text_of(stranger.get(f"/matches/{match.pk}/predictions/"))


@pytest.mark.parametrize(
    ("outcome", "amount", "cause"),
    [
        ("0", "41", "1 to 100 points"),
        ("0", "-5", "1 to 100 points"),
        ("0", "1.5", "whole number"),
        ("1", "5", "already"),
        ("9", "5", "Pick one of the players"),
    ],
)
def test_a_stake_that_breaks_a_rule_is_explained_and_takes_nothing(match, outcome, amount, cause):
    (coach,) = spectators(1)
    url, fan = f"/matches/{match.pk}/predictions/stake/", client_of(coach)
    fan.post(url, {"outcome": 0, "amount": 60})

    assert cause in text_of(fan.post(url, {"outcome": outcome, "amount": amount}, follow=True))
    assert balance_of(coach) == 40


def test_nobody_stakes_more_than_they_have(match):
    (coach,) = spectators(1)
    place_stake(coach, match.pk, 0, 70)
    second = schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now())
    with pytest.raises(StakeRefused, match="only 30 points"):
        place_stake(coach, second.pk, 0, 31)


def test_only_a_signed_in_spectator_can_stake(match, agent, stranger):
    match.seats.filter(number=1).update(agent=agent)
    with pytest.raises(StakeRefused, match="your own agent"):
        place_stake(agent.owner, match.pk, 0, 10)
    assert stranger.post(f"/matches/{match.pk}/predictions/stake/").url == "/sign-in/"


def test_plain_and_one_round_matches_have_no_market(agent, stranger):
    plain = start(agent, "murder")
    Match.objects.filter(pk=plain.pk).update(setup=TWO_SHORT_ROUNDS.setup)
    one_round = schedule_exhibition(MURDER, MURDER.formats[0], timezone.now())
    for each in (plain, one_round):
        assert stranger.get(f"/matches/{each.pk}/predictions/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_stakes_that_race_each_other_and_the_lock_are_all_paid_out(match):
    coaches, chance = spectators(4), Chance(7)
    second = schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now() - timedelta(seconds=1))

    def in_its_own_connection(number):
        try:
            if number in (10, 20):
                runner.run(match.pk if number == 10 else second.pk)
                return
            with suppress(StakeRefused):
                on = chance.pick([match, second], "match", number)
                amount = 1 + chance.below(60, "amount", number)
                place_stake(coaches[number % 4], on.pk, number % 4, amount)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(in_its_own_connection, range(40)))
    assert min(map(balance_of, coaches)) >= 0
    settle(match.pk)
    settle(second.pk)

    assert -total("stake:") == total("payout:") > 0


def test_staff_schedule_a_house_match_whose_market_is_open_before_it_starts(agent, owner, rival):
    form = {"game_format": "murder-long", "minutes": 10}
    assert client_of(rival.owner).post("/admin/exhibition/", form).url.startswith("/admin/login/")
    agent.owner.is_staff = True
    agent.owner.save()

    shown = text_of(owner.post("/admin/exhibition/", form, follow=True))

    match = Match.objects.get()
    assert "Play begins at" in shown
    assert all(seat.agent.is_house for seat in match.seats.all())
    assert market_of(match).rounds_left == 3
    assert not finish(match).moves.exists()
