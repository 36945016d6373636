import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Plan
from pages.views.public import PAGE_SIZE
from playbooks.versions import save_texts
from tests.competitions.ladder.making import settled, start_as
from tests.crawling import crawl
from tests.making import page, play, start


@pytest.mark.parametrize("who", ["owner", "other_coach", "stranger"])
@pytest.mark.slow
def test_every_link_works_and_nothing_loads_from_another_host(request, agent, who):
    play(agent, "deal")
    play(agent, "mole")

    pages = crawl(request.getfixturevalue(who), "/", "/agents/quill/")

    assert {"/faq/", "/limits/", "/how-to-play/", "/rules/mole/", "/matches/"} <= pages.keys()
    assert {url: r.status_code for url, r in pages.items() if r.status_code != 200} == {}
    for url, response in pages.items():
        loaded = re.findall(r'(?: src|<link [^>]*href)="([^"]*)"', response.text)
        assert all(address.startswith("/static/") for address in loaded), url
        assert who == "owner" or agent.owner.email not in response.text, url


def test_the_dashboard_shows_the_buttons_the_allowance_and_the_running_match(agent, owner):
    match = start(agent)
    dashboard = page(owner.get("/dashboard/"))
    assert {"Play a Deal", "Play Mole"} <= {button.text for button in dashboard.select("button")}
    assert "9 of 10 matches left today" in dashboard.text
    assert "practice engine" in dashboard.text
    assert dashboard.select_one(".next a")["href"] == match.get_absolute_url()


def test_coach_on_the_dashboard_opens_the_editor_of_the_game_last_played(agent, owner):
    def editor():
        return page(owner.get("/dashboard/")).find("a", string="Coach")["href"]

    assert editor() == "/agents/quill/coach/deal/"
    play(agent, "mole")
    assert editor() == "/agents/quill/coach/mole/"


def test_the_ladder_and_points_reach_the_dashboard_only_after_a_ranked_match(agent, owner):
    def links():
        return {link.get("href") for link in page(owner.get("/dashboard/")).select("main a")}

    settled(start_as("play", agent))
    assert links().isdisjoint({"/points/", "/ladder/"})
    settled(start_as("ranked", agent))
    assert links() >= {"/points/", "/ladder/"}


def test_the_list_pages_through_every_finished_match_once(agent, stranger):
    Plan.objects.update(matches_a_day=100)
    agent.owner.plan.refresh_from_db()
    urls = [play(agent, seed=seed).get_absolute_url() for seed in range(PAGE_SIZE + 1)]

    first = page(stranger.get("/matches/"))
    second = page(stranger.get("/matches/" + first.select_one("a[href^='?before']")["href"]))

    assert [a["href"] for each in (first, second) for a in each.select(".listing a")] == urls[::-1]


@pytest.mark.slow
def test_pages_make_no_more_queries_as_matches_pile_up(agent, owner):
    replay = play(agent).get_absolute_url()

    def queries(url):
        # A coach's first visit to a replay also asks for its review.
        owner.get(url)
        with CaptureQueriesContext(connection) as made:
            owner.get(url)
        return len(made)

    urls = ["/dashboard/", "/agents/quill/", "/matches/", replay]
    few = list(map(queries, urls))
    for seed in range(6):
        save_texts(agent, {"deal": f"Concede {seed} points each turn."})
        play(agent, "deal" if seed % 2 else "mole", seed)
    assert list(map(queries, urls)) == few


@pytest.mark.parametrize("game", ["deal", "mafia", "murder", "trust"])
def test_a_games_stylesheet_is_linked_and_keeps_its_address(stranger, game):
    address = f"/static/{game}/{game}.css"
    assert page(stranger.get("/faq/")).select(f'link[href="{address}"]')
    assert stranger.get(address)["Content-Type"].startswith("text/css")
