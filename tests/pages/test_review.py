"""The review on a match's page."""

import json

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from coaching.models import LineSearch
from coaching.rights import forget
from coaching.tasks import search_lines
from matches.ending import void
from matches.models import Match
from playbooks.versions import save_texts
from players.engines import EngineSettings
from referee.catalog import load_game
from tests.making import (
    TWO_GAMES,
    form_data,
    page,
    play,
    seed_where,
    start,
    text_of,
    unfolded_words,
)
from tests.support.stand_in import completion

RULE = "Never accept a deal worth less than 4 to me."
SECOND_WITH_A_WALK_AWAY = seed_where(
    "deal", lambda setup: setup["first"] == 1 and setup["walk_away"][0] > 0
)


@pytest.fixture
def blunder(agent, gemini, settings):
    """Plays a Deal in which the agent is offered nothing, and accepts against its own rule.

    The stand-in scripts the moves, and the match is then read as one of the practice bots'.
    """

    def played():
        settings.ENGINE = model
        match = play(agent, "deal", SECOND_WITH_A_WALK_AWAY)
        settings.ENGINE = EngineSettings()
        Match.objects.update(model=settings.ENGINE.model_name)
        return match

    def respond(request):
        if RULE in request.user:
            return completion(request, '{"action": "accept"}')
        return completion(request, json.dumps({"action": "propose", "keep": everything}))

    everything = load_game("deal").opening(SECOND_WITH_A_WALK_AWAY).setup["counts"]
    gemini.respond, model = respond, settings.ENGINE
    save_texts(agent, {"deal": RULE})
    return played


def review_on(client, match, **query):
    html = client.get(match.get_absolute_url(), query).text
    return BeautifulSoup(html, "lxml", parse_only=SoupStrainer(id="review")).section


def test_a_void_match_has_no_review(agent, owner):
    match = start(agent)
    void(match, "The model was down.")
    assert "The model was down." in text_of(owner.get(match.get_absolute_url()))
    assert review_on(owner, match) is None


def test_no_view_shows_a_visitor_the_broken_rule_or_the_line_to_try(visitor, blunder):
    url = blunder().get_absolute_url()
    for view in ("public", "0", "1", "all"):
        shown = visitor.get(url, {"view": view}).text
        assert "Review of" in shown
        private = [RULE, "line to try", "to-try", "that it broke", "suggest="]
        assert [words for words in private if words in shown] == []


@pytest.mark.slow
def test_a_tried_line_replaces_its_rival_in_the_editor_and_is_offered_only_for_that_playbook(
    agent, owner, rival, other_coach, stranger
):
    eager = "Open by asking for 2 points."
    for each in (agent, rival):
        save_texts(each, {"deal": eager})
    match, rivals_match = play(agent), play(rival)
    assert "Looking for a line" in review_on(owner, match).text
    search_lines()
    offer = review_on(owner, match).find(id="to-try")
    old, new = eager, offer.ins.text
    assert "%" not in offer.parent.text
    assert f"It replaces: {old}" in offer.parent.details.text
    link, versions = offer.a["href"], agent.versions.count()

    typed = form_data(owner.get(link), "playbook")["playbook"]

    assert typed == eager.replace(old, new)
    assert (agent.versions.count(), agent.drafts.count()) == (versions, 0)
    assert [each.get(link).status_code for each in (other_coach, stranger)] == [404, 302]
    assert new not in stranger.get(match.get_absolute_url(), {"view": 0}).text
    # The same playbook needs no second search.
    assert review_on(other_coach, rivals_match).ins.text == new

    save_texts(agent, {"deal": "Never concede."})
    assert form_data(owner.get(link), "playbook")["playbook"] == "Never concede."
    assert not review_on(owner, match).ins


def test_a_search_that_failed_is_not_run_again_and_claims_nothing(agent, owner):
    match = play(agent)
    review_on(owner, match)
    LineSearch.objects.update(due_at=None)
    assert "lines" not in review_on(owner, match).text
    assert not LineSearch.objects.get().is_pending


def test_a_search_for_a_playbook_that_has_changed_since_is_dropped(agent, owner):
    review_on(owner, play(agent))
    save_texts(agent, {"deal": "Never concede."})
    search_lines()
    assert not LineSearch.objects.exists()


def lead_of(shown):
    return [each.text for each in shown.select(".verdict, #why p:first-child")]


@pytest.mark.parametrize("game", TWO_GAMES)
def test_coach_and_visitor_get_one_turning_point_and_its_link_leads_there(
    agent, owner, visitor, game
):
    played = (play(agent, game, seed) for seed in range(5))
    match = next(each for each in played if "See the turning" in review_on(visitor, each).text)
    own, public = (page(client.get(match.get_absolute_url())) for client in (owner, visitor))

    assert lead_of(own.find(id="review")) == lead_of(public.find(id="review"))
    for shown in (own, public):
        (mark,) = shown.select(".turning")
        assert mark in shown.select_one(shown.select_one("#review .verdict a")["href"]).descendants
        assert len(shown.select("#review details")) <= 1
        assert len(unfolded_words(shown.find(id="review"))) < 80


def test_a_visitor_reads_the_review_of_the_seat_in_view_and_starts_no_work(agent, visitor):
    match = play(agent, "mole")
    headings = [review_on(visitor, match, view=view).h2.text for view in ("public", 3)]
    assert headings == ["Review of Quill", f"Review of {match.seats.get(number=3).name}"]
    assert not LineSearch.objects.exists()


def test_the_owner_is_shown_the_rule_that_was_broken_as_it_was_then(agent, owner, blunder):
    match = blunder()
    save_texts(agent, {"deal": "Never concede."})
    shown = review_on(owner, match).details.text
    assert f"Quill accepted an offer worth 0 points. Your rule: {RULE}" in shown


def test_a_match_that_was_played_on_judges_only_its_new_moves(owner, blunder):
    match = blunder()
    Match.objects.update(origin_step=3)
    assert RULE not in review_on(owner, match).text


def test_a_lesson_on_the_path_gets_no_second_line_to_try(agent, owner):
    match = play(agent)
    Match.objects.update(kind=Match.Kind.PATH)
    assert not review_on(owner, match).has_attr("data-pending")
    assert not LineSearch.objects.exists()


def test_a_search_is_in_the_download_and_goes_with_the_account(agent, owner):
    review_on(owner, play(agent))
    assert len(json.loads(owner.get("/account/data.json").content)["lines_tried"]) == 1
    forget(agent)
    assert not LineSearch.objects.exists()
