"""The review on a match's page."""

import json
from datetime import timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup, SoupStrainer
from django.utils import timezone

from accounts.models import Plan
from coaching import reviews
from coaching.bot_work import RETRY_AFTER
from coaching.models import LineSearch, MatchReview, SeatEvaluation
from coaching.rights import forget
from coaching.tasks import SWEEP_REVIEWS_WITHIN, evaluate_seats, search_lines, sweep_reviews
from matches.access import MatchAccess, Visitor
from matches.ending import void
from matches.models import Match
from playbooks.versions import save_texts
from players.engines import EngineSettings
from referee.catalog import load_game
from tests.making import TWO_GAMES, form_data, page, play, seed_where, start, text_of
from tests.support.stand_in import completion

RULE = "Never accept a deal worth less than 4 to me."
LESSON = load_game("deal").lessons["below_walk_away"]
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


def without_beliefs(match):
    """As older releases stored it, so that talk cannot be the turning point."""
    match.events.filter(kind="belief").delete()
    return match


def review_on(client, match, **query):
    html = client.get(match.get_absolute_url(), query).text
    return BeautifulSoup(html, "lxml", parse_only=SoupStrainer(id="review")).section


@pytest.mark.parametrize("game", TWO_GAMES)
def test_the_turning_point_is_named_and_its_link_leads_to_that_move(agent, owner, stranger, game):
    Plan.objects.update(matches_a_day=1000)
    agent.owner.plan.refresh_from_db()
    for seed in range(20):
        match = without_beliefs(play(agent, game, seed))
        review = reviews.review_of(MatchAccess.or_404(match.pk, Visitor()), 0)
        if review.turning_point:
            break

    shown = review_on(stranger, match)
    query, anchor = shown.find(string="Go to that move").parent["href"].split("#")
    assert (shown.h2.text, anchor) == ("Turning point", f"move-{review.turning_point.step}-0")
    move = page(stranger.get(match.get_absolute_url() + query)).find(id=anchor)
    assert "The turning point" in move.text


def test_the_page_shows_the_evaluation_without_ever_waiting_for_it(owner, blunder):
    match = blunder()
    waiting = review_on(owner, match)
    assert waiting.has_attr("data-pending")
    assert not waiting.select("svg, .verdict")

    evaluate_seats()

    replay = page(owner.get(match.get_absolute_url()))
    shown = replay.find(id="review")
    assert shown.select_one(".verdict").text == "Mistake Quill accepts."
    assert "An estimate" in shown.select_one("figure:has(circle.mistake)").text
    assert "this match ends in" in shown.select_one("p:has(.chip.good)").text
    anchor = shown.find("a", string="Go to that move")["href"]
    assert "The turning point" in replay.select_one(anchor).text


def test_a_visitor_starts_no_work_and_sees_none_of_it(owner, visitor, blunder):
    match = blunder()
    before = [review_on(visitor, match, view=view) for view in ("public", "0", "all")]
    assert not (SeatEvaluation.objects.exists() or LineSearch.objects.exists())
    review_on(owner, match)
    evaluate_seats()
    assert [review_on(visitor, match, view=view) for view in ("public", "0", "all")] == before


def test_a_match_under_old_rules_is_reviewed_from_its_events_alone(owner, blunder):
    match = blunder()
    Match.objects.update(rules_version=0)
    shown = review_on(owner, match)
    assert "Quill accepted" in shown.select_one(".verdict").text
    assert not shown.has_attr("data-pending")


def test_an_evaluation_that_fails_leaves_no_page_waiting(owner, blunder, caplog):
    match = blunder()
    review_on(owner, match)
    match.moves.update(content={"action": "dance"})
    evaluate_seats()
    assert "Quill accepted" in review_on(owner, match).select_one(".verdict").text
    assert "Evaluation of seat" in caplog.text


def test_work_that_a_killed_worker_took_is_taken_up_again(owner, blunder):
    review_on(owner, blunder())
    SeatEvaluation.objects.update(due_at=timezone.now() + RETRY_AFTER)
    evaluate_seats()
    assert SeatEvaluation.objects.get().is_pending
    with time_machine.travel(timezone.now() + RETRY_AFTER):
        evaluate_seats()
    assert SeatEvaluation.objects.get().result


def test_a_visitor_reads_what_decided_it_for_the_seat_in_view(agent, visitor):
    match = without_beliefs(play(agent, "mole"))
    access = MatchAccess.or_404(match.pk, Visitor())
    found = [reviews.review_of(access, seat) for seat in range(len(access.seats))]
    assert {review.turning_point is None for review in found} == {True, False}
    for seat, review in enumerate(found):
        shown = review_on(visitor, match, view=seat)
        assert shown.select_one(".verdict").text == review.headline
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

    assert [quote.text for quote in shown.select("blockquote")] == [RULE]
    assert "Quill accepted an offer worth 0 points." in shown.text
    assert [chip.text for chip in shown.select(".chip")] == ["It could have known"]


def test_no_view_shows_a_visitor_the_broken_rule_or_the_line_to_try(visitor, blunder):
    url = blunder().get_absolute_url()
    for view in ("public", "0", "1", "all"):
        shown = visitor.get(url, {"view": view}).text
        assert "Turning point" in shown
        private = [RULE, "A line to try", "broke one of", "suggest="]
        assert [words for words in private if words in shown] == []


@pytest.mark.slow
def test_a_tried_line_replaces_its_rival_in_the_editor_and_is_offered_only_for_that_playbook(
    agent, owner, rival, other_coach, stranger
):
    eager = "Open by asking for 2 points."
    for each in (agent, rival):
        save_texts(each, {"deal": eager})
    match, rivals_match = play(agent), play(rival)
    assert "trying out new lines" in review_on(owner, match).text
    search_lines()
    offer = review_on(owner, match).find(id="line-to-try")
    old, new = offer.select_one("del").text, offer.select_one("ins").text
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


def test_the_bots_work_is_in_the_download_and_goes_with_the_account(agent, owner):
    review_on(owner, play(agent))
    data = json.loads(owner.get("/account/data.json").content)
    assert [len(data[part]) for part in ("evaluations", "lines_tried")] == [1, 1]
    forget(agent)
    assert not (SeatEvaluation.objects.exists() or LineSearch.objects.exists())


def test_a_search_for_a_playbook_that_has_changed_since_is_dropped(agent, owner):
    review_on(owner, play(agent))
    save_texts(agent, {"deal": "Never concede."})
    search_lines()
    assert not LineSearch.objects.exists()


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
    long_ago = timezone.now() - SWEEP_REVIEWS_WITHIN - timedelta(minutes=1)
    Match.objects.filter(pk=old.pk).update(ended_at=long_ago)
    Match.objects.filter(pk=lab.pk).update(kind=Match.Kind.LAB)
    void(start(agent), "The model was down.")
    start(agent)

    sweep_reviews()
    sweep_reviews()

    assert [review.match for review in MatchReview.objects.all()] == [missed]
