"""The review on a match's page, and the mistakes that recur on an agent's."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from django.utils import timezone

from accounts.models import Plan
from coaching import reviews
from coaching.models import MatchReview
from coaching.tasks import SWEEP_REACH, sweep_reviews
from matches.access import MatchAccess
from matches.ending import void
from matches.models import Match
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.making import TWO_GAMES, form_data, page, play, seed_where, start, text_of
from tests.support.stand_in import completion

RULE = "Never accept a deal worth less than 4 to me."
LESSON = load_game("deal").lessons["below_walk_away"]
SECOND_WITH_A_WALK_AWAY = seed_where(
    "deal", lambda setup: setup["first"] == 1 and setup["walk_away"][0] > 0
)


@pytest.fixture
def blunder(agent, gemini):
    """Plays a Deal in which the agent is offered nothing, and accepts against its own rule."""

    def respond(request):
        if RULE in request.user:
            return completion(request, '{"action": "accept"}')
        return completion(request, json.dumps({"action": "propose", "keep": everything}))

    everything = load_game("deal").opening(SECOND_WITH_A_WALK_AWAY).setup["counts"]
    gemini.respond = respond
    save_texts(agent, {"deal": RULE})
    return lambda: play(agent, "deal", SECOND_WITH_A_WALK_AWAY)


def review_on(client, match, **query):
    html = client.get(match.get_absolute_url(), query).text
    return BeautifulSoup(html, "html.parser", parse_only=SoupStrainer(id="review")).section


@pytest.mark.parametrize("game", TWO_GAMES)
def test_the_turning_point_is_named_and_its_link_leads_to_that_move(agent, owner, stranger, game):
    Plan.objects.update(matches_a_day=1000)
    agent.owner.plan.refresh_from_db()
    for seed in range(20):
        match = play(agent, game, seed)
        review = reviews.review_of(MatchAccess.or_404(match.pk, None), 0)
        if review.turning_point:
            break

    shown = review_on(owner, match)
    assert (shown.h2.text, shown.select_one(".verdict").text) == ("Turning point", review.headline)
    for client in (owner, stranger):
        query, anchor = (
            review_on(client, match).find(string="Go to that move").parent["href"].split("#")
        )
        assert anchor == f"move-{review.turning_point.step}-0"
        move = page(client.get(match.get_absolute_url() + query)).find(id=anchor)
        assert "The turning point" in move.text


def test_a_visitor_must_unfold_the_review_to_learn_how_it_ended(agent, visitor):
    match = play(agent, "mole")
    access = MatchAccess.or_404(match.pk, None)
    found = [reviews.review_of(access, seat) for seat in range(len(access.seats))]
    assert {review.turning_point is None for review in found} == {True, False}
    for seat, review in enumerate(found):
        shown = review_on(visitor, match, view=seat)
        folded = shown.select_one("details:not([open])").extract()
        assert review.headline in folded.text
        assert set(shown.stripped_strings) <= {"Turning point", "Go to that move"}
        assert ("Go to that move" in shown.text) == bool(review.turning_point)


def test_a_void_match_has_no_review(agent, owner):
    match = start(agent)
    void(match, "The model was down.")
    assert "The model was down." in text_of(owner.get(match.get_absolute_url()))
    assert review_on(owner, match) is None


def test_the_owner_is_shown_the_rule_that_was_broken_as_it_was_then(agent, owner, blunder):
    match = blunder()
    save_texts(agent, {"deal": "Never concede."})

    shown = review_on(owner, match)

    assert [quote.text for quote in shown.select("blockquote")] == [RULE, LESSON.suggestion]
    assert "Quill accepted an offer worth 0 points." in shown.text
    assert [chip.text for chip in shown.select(".chip")][:2] == ["Mistake", "It could have known"]


def test_no_view_shows_a_visitor_the_broken_rule_or_the_line_to_try(visitor, blunder):
    url = blunder().get_absolute_url()
    for view in ("public", "0", "1", "all"):
        shown = visitor.get(url, {"view": view}).text
        assert "Turning point" in shown
        private = [RULE, LESSON.suggestion, "broke one of", "suggest="]
        assert [words for words in private if words in shown] == []


def test_the_line_to_try_goes_into_the_owners_editor_unsaved(agent, owner, visitor, blunder):
    link = review_on(owner, blunder()).find("a", string="Put it in the editor")["href"]
    versions = agent.versions.count()

    typed = form_data(owner.get(link), "playbook")["playbook"]

    assert typed.splitlines() == [RULE, LESSON.suggestion]
    assert (agent.versions.count(), agent.drafts.count()) == (versions, 0)
    assert visitor.get(link).status_code in (302, 404)


def test_a_mistake_recurs_once_it_is_made_twice(agent, owner, visitor, blunder):
    blunder()
    sweep_reviews()
    assert "It has made no mistake twice" in text_of(owner.get(agent.get_absolute_url()))
    assert "Mistakes that recur" not in text_of(visitor.get(agent.get_absolute_url()))

    latest = blunder()
    sweep_reviews()

    for client in (owner, visitor):
        link = f"a[href='{latest.get_absolute_url()}?view=0#review']"
        row = page(client.get(agent.get_absolute_url())).select_one(f"li:has({link})").text
        assert "2 matches" in row
        assert LESSON.title in row
        assert (LESSON.suggestion in row) == (client is owner)


def test_a_mistake_is_forgotten_after_thirty_later_matches(agent, blunder):
    blunder()
    match = blunder()
    sweep_reviews()
    seat = match.seats.get(agent=agent)

    def copy_without_mistakes():
        match.pk = seat.pk = None
        match.save()
        seat.match = match
        seat.save()
        MatchReview.objects.create(match=match, mistakes=[[], []])

    for _ in range(28):
        copy_without_mistakes()
    assert [each.matches for each in reviews.recurring_mistakes(agent)] == [2]
    copy_without_mistakes()
    assert reviews.recurring_mistakes(agent) == []


def test_the_sweep_reviews_each_recent_finished_match_once_and_no_other(agent):
    missed, old, lab = (play(agent, seed=seed) for seed in range(3))
    long_ago = timezone.now() - SWEEP_REACH - timedelta(minutes=1)
    Match.objects.filter(pk=old.pk).update(ended_at=long_ago)
    Match.objects.filter(pk=lab.pk).update(kind=Match.Kind.LAB)
    void(start(agent), "The model was down.")
    start(agent)

    sweep_reviews()
    sweep_reviews()

    assert [review.match for review in MatchReview.objects.all()] == [missed]
