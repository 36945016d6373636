from datetime import timedelta

import pytest
import time_machine
from django.core.cache import caches
from django.db import transaction
from django.utils import timezone

from accounts.allowance import matches_left, tournament_calls_left
from accounts.models import Plan
from calls.budget import add_spend
from calls.costs import Cost
from competitions.tournaments import entries, tasks
from competitions.tournaments.draw.design import systems_for
from competitions.tournaments.results import Results
from matches.access import MatchAccess, Visitor
from matches.download import match_json
from matches.ending import void
from matches.match_request import CannotStart
from matches.models import Match
from moderation.models import Flag
from playbooks.versions import save_texts
from privacy.deletion import delete_account
from referee.catalog import GAME_KEYS, load_game
from tests.competitions.tournaments.making import (
    entrant,
    go_on,
    organise,
    play_out,
    play_round,
    press,
    running,
    with_entrants,
)
from tests.leaving import erase
from tests.making import client_of, fast_forward, finish, page, text_of


@pytest.fixture
def coach(agent):
    return agent.owner


def spent(coach):
    balance = tournament_calls_left(coach)
    return balance.limit - balance.left


def versions_played(agent):
    return list(agent.seats.order_by("match").values_list("playbook__number", flat=True))


def void_all(tournament):
    for match in running():
        void(match, "The model went down.")
    tasks.sweep()
    tournament.refresh_from_db()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_each_game_is_played_to_a_podium_in_the_background_at_the_organisers_cost(coach, key):
    game = load_game(key)
    tournament, agents = with_entrants(
        coach, 2, game_key=key, system=systems_for(game)[-1], rounds=1
    )
    results = play_out(tournament)
    assert [row.played for row in results.standings] == [game.seat_count()] * 2
    assert set(Match.objects.values_list("lane", flat=True)) == {"background"}
    assert spent(coach) == game.seat_count()
    assert {matches_left(each).left for each in (coach, agents[0].owner)} == {10}
    page = client_of(agents[0].owner).get(tournament.get_absolute_url())
    assert "Worth discussing" in text_of(page)
    assert ("does not read playbooks" in text_of(page)) != game.has_tactics


def test_a_score_is_the_games_aim_so_a_win_with_no_deal_is_half(coach):
    tournament = organise(coach, system="swiss", rounds=4)
    for name in ("Ash", "Birch"):
        entrant(name, tournament, deal="Always walk away.")
    results = play_out(tournament)
    assert Match.objects.filter(agreed=False, seats__outcome="win").exists()
    assert [row.wins for row in results.standings] == [0, 0]


def test_versions_freeze_at_the_deadline_even_if_the_server_wakes_later(coach):
    deadline = timezone.now() + timedelta(hours=1)
    _, (ash, _) = with_entrants(coach, 2, deadline=deadline)
    save_texts(ash, {"deal": "Accept any offer."})
    tasks.sweep()
    assert not running()
    with time_machine.travel(deadline + timedelta(minutes=5)):
        save_texts(ash, {"deal": "Always walk away."})
        tasks.sweep()
    assert versions_played(ash) == [2, 2]


def test_an_edit_plays_only_after_a_coaching_break(coach):
    tournament, (ash, *_) = with_entrants(coach, 4)
    go_on(tournament)
    save_texts(ash, {"deal": "Accept any offer."})
    play_round(tournament)
    press(tournament, "break")
    play_round(tournament)
    tasks.sweep()
    assert (tournament.status, running()) == ("break", [])
    save_texts(ash, {"deal": "Always walk away."})
    play_out(tournament)
    assert versions_played(ash) == [1, 1, 1, 1, 3, 3]
    assert "Version 3 averaged" in text_of(client_of(ash.owner).get(tournament.get_absolute_url()))


def test_only_a_fresh_click_or_a_days_wait_ends_a_break(coach):
    tournament, _ = with_entrants(coach, 4, breaks="every")
    press(tournament, "go")
    play_round(tournament)
    press(tournament, "go", round=0)
    assert tournament.status == "break"
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        tasks.sweep()
    assert len(running()) == 4


def test_one_that_cannot_be_paid_for_does_not_start_and_loses_no_entry(coach):
    Plan.objects.update(tournament_calls_a_day=11)
    tournament, _ = with_entrants(coach, 4)
    assert "needs 12 calls, and the organiser’s plan allows 11" in text_of(press(tournament, "go"))
    tournament.change(deadline=timezone.now())
    tasks.sweep()
    tournament.refresh_from_db()
    assert tournament.is_open and tournament.notice.startswith("It did not start at its deadline")
    assert (spent(coach), running(), tournament.entries.filter(number=None).count()) == (0, [], 4)
    tournament.change(system="swiss", rounds=2)
    assert len(play_out(tournament).fixtures) == spent(coach) == 8


def test_on_a_model_the_organiser_is_shown_and_charged_the_likely_calls(coach, owner, gemini):
    caches["local"].clear()
    tournament, _ = with_entrants(coach, 3)
    assert "12 matches84 callsabout 40 seconds" in text_of(owner.get(tournament.get_absolute_url()))
    go_on(tournament)
    assert spent(coach) == 84


def test_one_entrant_gets_a_sentence_that_says_why(coach):
    tournament, (ash, _) = with_entrants(coach, 2, in_club=True)
    remove = f"{tournament.club.get_absolute_url()}members/{ash.owner.memberships.get().pk}/remove/"
    client_of(coach).post(remove)
    assert Results(tournament).names == ["Birch"]
    assert "It has not started. A tournament needs at least two" in text_of(press(tournament, "go"))


def test_a_round_is_drawn_once_whether_its_message_is_lost_or_repeated(coach):
    tournament, _ = with_entrants(coach, 4)
    go_on(tournament)
    first = [fast_forward(match) for match in running()]
    tasks.sweep()
    tasks.sweep()
    tasks.follow_match(first[-1].pk)
    assert list(tournament.matches.values_list("round", flat=True)) == [1] * 4 + [2] * 4


def test_a_match_that_is_void_on_every_try_counts_for_nobody(coach):
    tournament, _ = with_entrants(coach, 2)
    go_on(tournament)
    fast_forward(running()[0])
    seed = running()[0].seed
    void_all(tournament)
    assert [match.seed for match in running()] == [seed]
    void_all(tournament)
    assert (tournament.status, running()) == ("paused", [])
    go_on(tournament)
    void_all(tournament)
    assert tournament.status == "finished"
    assert [row.played for row in Results(tournament).standings] == [1, 1]
    assert spent(coach) == 1


def test_a_round_waits_for_the_sites_budget(coach, gemini, settings):
    settings.DAILY_TOKEN_BUDGET = 1_000_000
    tournament, _ = with_entrants(coach, 2)
    go_on(tournament)
    add_spend("background", Cost(500_000))
    void_all(tournament)
    assert "budget" in tournament.notice and not running()
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        tasks.sweep()
    assert len(running()) == 2


def test_a_change_of_model_ends_it_with_the_results_so_far(coach, request):
    tournament, _ = with_entrants(coach, 2, system="swiss", rounds=2, breaks="every")
    go_on(tournament)
    play_round(tournament)
    request.getfixturevalue("gemini")
    go_on(tournament)
    assert (tournament.status, spent(coach)) == ("finished", 2)
    assert "changed its model" in tournament.notice


@pytest.mark.parametrize("how", ["withdraws", "is deleted", "is removed"])
def test_the_house_takes_over_from_one_who_leaves_and_their_results_stand(coach, how):
    tournament, (ash, *_) = with_entrants(coach, 4, in_club=True)
    go_on(tournament)
    play_round(tournament)
    if how == "withdraws":
        press(tournament, "withdraw", ash.owner)
    elif how == "is removed":
        ash.owner.memberships.all().delete()
    else:
        delete_account(ash.owner)
        erase()
    results = play_out(tournament)
    *others, last = results.standings
    assert [row.played for row in others] == [6, 6, 6]
    expected = ("Deleted agent", 2) if how == "is deleted" else ("Ash", 4)
    assert (results.names[last.number], last.played, last.is_out) == (*expected, True)


def test_a_round_robin_takes_a_latecomer_only_into_its_spare_place(coach):
    tournament, _ = with_entrants(coach, 3)
    go_on(tournament)
    late = entrant("Hazel", tournament)
    with pytest.raises(CannotStart, match="Every place in this round robin is taken"):
        entrant("Gorse", tournament)
    play_out(tournament)
    assert (late.seats.count(), spent(coach)) == (4, 12)


def test_a_latecomer_to_a_swiss_is_paid_for_or_refused(coach):
    Plan.objects.update(tournament_calls_a_day=6)
    tournament, _ = with_entrants(coach, 2, system="swiss", rounds=2)
    go_on(tournament)
    for name in ("Hazel", "Gorse"):
        entrant(name, tournament)
    with pytest.raises(CannotStart, match="cannot pay for another"):
        entrant("Fern", tournament)
    assert len(play_out(tournament).fixtures) == spent(coach) == 6


def test_ending_early_voids_what_runs_and_gives_back_what_was_not_played(coach):
    tournament, _ = with_entrants(coach, 4)
    go_on(tournament)
    fast_forward(running()[0])
    press(tournament, "end")
    tasks.sweep()
    assert (tournament.status, running(), spent(coach)) == ("finished", [], 1)


def test_only_a_started_tournament_outlives_its_organiser(coach):
    tournament, _ = with_entrants(coach, 2, in_club=True)
    waiting = organise(coach)
    go_on(tournament)
    delete_account(coach)
    erase()
    waiting.refresh_from_db()
    assert (play_out(tournament).tournament.status, waiting.status) == ("finished", "cancelled")


def test_entering_everyone_leaves_out_the_organiser_and_whoever_has_withdrawn(coach):
    tournament, (ash, *_) = with_entrants(coach, 3, in_club=True)
    tournament.entries.exclude(agent=ash).delete()
    entries.withdraw(tournament.pk, ash.owner_id)
    assert "entered 2 more agents" in text_of(press(tournament, "everyone"))
    go_on(tournament)
    assert sorted(Results(tournament).names) == ["Birch", "Cedar"]


def test_a_worker_stores_a_bots_match_in_the_background_just_as_it_does_a_watched_one(coach):
    tournament = organise(coach, game_key="mole", system="tables", rounds=1)
    for name in ("Ash", "Birch"):
        entrant(name, tournament, mole='Say "Taylor Swift sent me".')
    go_on(tournament)
    match, stored = running()[0], []
    for lane in ("background", "play"):
        with transaction.atomic():
            Match.objects.update(lane=lane)
            file = match_json(MatchAccess.or_404(finish(match).pk, Visitor()))
            stored.append((file, list(Flag.objects.values_list("step", "seat").order_by("pk"))))
            transaction.set_rollback(True)
    assert stored[0] == stored[1]
    assert stored[0][0]["status"] == "finished" and stored[0][1]


def test_a_round_is_never_given_up_while_the_model_is_down(coach):
    tournament, _ = with_entrants(coach, 2)
    for _ in range(4):
        go_on(tournament)
        void_all(tournament)
    assert tournament.status == "paused"
    assert [row.played for row in play_out(tournament).standings] == [2, 2]


def test_one_that_the_sites_budget_cannot_cover_does_not_start(coach, gemini, settings):
    settings.DAILY_BUDGET_USD = 0.1
    tournament, _ = with_entrants(coach, 4)
    assert "daily budget for the model allows. Fewer rounds" in text_of(press(tournament, "go"))
    assert (tournament.is_open, spent(coach)) == (True, 0)


def test_a_finalists_withdrawal_changes_no_round_that_is_decided(coach, owner):
    tournament, _ = with_entrants(coach, 4, system="swiss", rounds=1, finalists=4)
    go_on(tournament)
    for _ in range(2):
        play_round(tournament)

    def winners():
        chips = page(owner.get(tournament.get_absolute_url())).select(".ties .chip")
        return [chip.parent.text for chip in chips]

    before = winners()
    entries.withdraw(tournament.pk, running()[0].seats.first().agent.owner_id)
    assert winners() == before and len(before) == 2
