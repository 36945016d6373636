"""What anyone can learn of an agent, and find in the list of matches."""

import pytest
from django.utils import timezone

from calls.budget import add_spend
from calls.costs import Cost
from competitions.ladder.predictions import place_stake
from competitions.ladder.settling import settle
from competitions.ladder.tasks import schedule_house_match
from matches.exhibitions import add_first_exhibitions, schedule_exhibition
from matches.models import Match
from matches.scouting import tendencies_of
from playbooks.versions import save_texts
from referee.catalog import GAME_KEYS, load_game
from tests.competitions.ladder.test_predictions import MURDER, TWO_SHORT_ROUNDS
from tests.making import fast_forward, page, play, play_steps, seed_where, start, text_of
from tests.pressing import press
from tests.referee.games import games_with

FIRST = seed_where("deal", lambda setup: setup["first"] == 0)


def figures(agent, game):
    return {row.tendency.label: row.value for row in tendencies_of(agent)[load_game(game)]}


def test_deals_tendencies_are_what_the_agent_did(agent):
    save_texts(agent, {"deal": "Open by asking for 10 points. Never concede. Walk away on move 3."})
    play(agent, "deal", FIRST)
    assert figures(agent, "deal") == {"Opens by asking for": "10.0 points", "Walks away": "100%"}


def test_votes_are_counted_by_role_against_the_truth(agent):
    save_texts(agent, {"mole": "Never skip a vote."})
    votes = []
    for seed in range(6):
        match = play(agent, "mole", seed)
        mole = match.setup["roles"].index("mole")
        votes += [
            e.data["target"] == mole for e in match.events.filter(kind="vote", seat=0) if mole
        ]
    shown = figures(agent, "mole")
    assert shown["As crew, votes for the Mole"] == f"{sum(votes) / len(votes):.0%}"
    assert shown["As crew, skips the vote"] == "0%"


@pytest.mark.parametrize("game", [game.key for game in games_with("tendencies")])
def test_a_running_match_adds_nothing_to_an_agents_page(agent, stranger, game):
    save_texts(agent, {game: "ZQXJKVW never skip a vote."})
    match = play_steps(start(agent, game, 3), 2)
    assert not page(stranger.get("/agents/quill/")).find(id="tendencies")
    fast_forward(match)
    shown = stranger.get("/agents/quill/")
    assert page(shown).select("#tendencies dd")
    assert "ZQXJKVW" not in shown.text


def test_a_coach_challenges_from_an_agents_page_and_then_sees_the_head_to_head(
    agent, owner, rival, other_coach
):
    assert "Challenge at" not in text_of(owner.get("/agents/quill/"))
    link = page(other_coach.get("/agents/quill/")).select_one("a[href$='/beat/deal/']")["href"]
    press(other_coach, other_coach.get(link), "Accept with Rook")
    outcome = fast_forward(Match.objects.get()).seats.get(agent=rival).outcome
    Match.objects.update(agreed=True)
    tally = {"win": "Rook 1, Quill 0.", "loss": "Rook 0, Quill 1."}.get(outcome, "and 1 level.")
    assert tally in text_of(other_coach.get("/agents/quill/"))


def test_a_house_agent_is_challenged_only_at_its_own_games(owner):
    press(owner, owner.get("/agents/titan/beat/trust/"), "Accept")
    assert Match.objects.get().seats.get(number=1).name == "TITAN"
    assert owner.get("/agents/titan/beat/deal/").status_code == 404


def test_the_list_of_results_follows_each_filter(agent, rival, stranger):
    deal, mole, theirs = play(agent), play(agent, "mole"), play(rival)
    Match.objects.filter(pk=theirs.pk).update(kind="ranked")

    def listed(**query):
        links = page(stranger.get("/matches/", query)).select(".listing div > a")
        return [int(link["href"].split("/")[2]) for link in links]

    assert deal.result_line in text_of(stranger.get("/matches/"))
    assert listed(game="mole") == [mole.pk]
    assert listed(kind="ranked") == [theirs.pk]
    assert listed(agent=" qUILL ", game="deal") == [deal.pk]
    assert listed(game="chess") == listed(agent="Nobody") == []
    assert "Select a valid choice" in text_of(stranger.get("/matches/", {"game": "chess"}))


def test_an_open_market_is_listed_and_the_result_card_tells_of_the_stake(agent, owner):
    match = schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now())
    assert "Predictions are open" in text_of(owner.get("/matches/"))
    place_stake(agent.owner, match.pk, 0, 7)
    settle(fast_forward(match).pk)
    assert "Predictions are open" not in text_of(owner.get("/matches/"))
    assert "7 points" in page(owner.get(match.get_absolute_url())).find(id="result").text


def test_a_new_site_has_matches_to_watch_that_are_labelled_as_the_bots(stranger, gemini):
    add_first_exhibitions()
    add_first_exhibitions()
    assert sorted(Match.objects.finished().values_list("game_key", flat=True)) == sorted(GAME_KEYS)
    assert "Practice engine" in text_of(stranger.get(Match.objects.first().get_absolute_url()))
    assert gemini.requests == []


def test_house_matches_are_spread_over_the_day_within_the_background_budget(db, gemini, settings):
    schedule_house_match()
    schedule_house_match()
    assert list(Match.objects.values_list("game_key", "lane")) == [("deal", "background")]
    settings.HOUSE_MATCHES_A_DAY, settings.DAILY_TOKEN_BUDGET = 10**12, 1_000_000
    schedule_house_match()
    add_spend("background", Cost(500_000))
    schedule_house_match()
    assert list(Match.objects.order_by("pk").values_list("game_key", flat=True)) == ["deal", "mole"]
