"""A spent budget and a used-up quota, wherever a coach meets them. Neither passes for an outage."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.coaches import find_or_add_coach
from calls.budget import add_spend
from calls.costs import Cost, likely_match
from calls.outages import paused_until
from competitions.daily.models import DailyEntry
from competitions.ladder import night
from competitions.ladder.models import Recap
from competitions.ladder.recap_mail import send_due_recaps
from matches.ending import void
from matches.models import Match
from playbooks.tasks import check_waiting_drafts
from referee.catalog import load_game
from tests.api.playing import Caller, refusal
from tests.competitions.ladder.making import allow_a_night, play_night, sleeper
from tests.making import client_of, make_agent, page, play_as_worker, start, text_of
from tests.screening import rename, save
from tests.scripting import judging
from tests.support.stand_in import spending_cap_failure

pytestmark = pytest.mark.django_db
DEAL = load_game("deal").formats[0]
SPENT = "spent today's budget for the model, which resets at midnight UTC."
CAPPED = "quota with the model's provider is used up until 08:00 UTC on 1 February."


@pytest.fixture(autouse=True)
def _five_dollars_in_january(settings, gemini):
    settings.DAILY_BUDGET_USD = 5
    with time_machine.travel("2037-01-15 12:00 +0000"):
        yield


def leave(dollars):
    add_spend("play", Cost(0, 5 - dollars))


@pytest.fixture(params=[SPENT, CAPPED], ids=["budget", "quota"])
def reason(request, gemini):
    if request.param == SPENT:
        leave(0)
    else:
        gemini.respond = lambda _: spending_cap_failure()
        play_as_worker(make_agent("Lark", "lark@example.com"))
        assert len(gemini.requests) == 1
    return request.param


def recap_of(agent, mailoutbox):
    """The page and both parts of the mail."""
    send_due_recaps(at_any_hour=True)
    shown = client_of(agent.owner).get(agent.owner.recaps.get().get_absolute_url())
    (mail,) = (each for each in mailoutbox if each.to == [agent.owner.email])
    return text_of(shown), mail.body, mail.alternatives[0].content.replace("&#x27;", "'")


def test_new_text_waits_with_the_reason_and_is_saved_once_it_has_passed(
    agent, owner, gemini, reason
):
    newcomer = client_of(find_or_add_coach("cy@example.com")[0])
    for response in (
        save(owner, persona="Brisk."),
        rename(owner, "Thorn"),
        newcomer.post("/welcome/", {"name": "Thistle", "template": "Chaos"}, follow=True),
    ):
        assert f"{reason} New text cannot be checked" in text_of(response)
        assert "is down" not in text_of(response)
    assert "Your agent is Rookie" in text_of(response)

    gemini.respond = judging()
    with time_machine.travel(paused_until() or timezone.now() + timedelta(1)):
        check_waiting_drafts()
    assert not agent.drafts.exists()
    assert agent.versions.filter(body="Brisk.").exists()


def test_a_save_that_the_rate_limit_holds_back_says_that_the_model_is_busy(owner, gemini, settings):
    settings.MODEL_CALLS_A_MINUTE, gemini.respond = 1, judging()
    assert "model is busy." in text_of(save(owner, persona="Brisk.", playbook="Be firm."))


@pytest.mark.parametrize("address", ["/daily/", "/dashboard/", "/agents/quill/practice/deal/"])
def test_a_page_disables_its_main_button_and_gives_the_reason(owner, reason, address):
    shown = page(owner.get(address))
    button = shown.select_one("main button[disabled]")
    assert shown.find(id=button["aria-describedby"]).text.endswith(reason)


def test_the_dashboard_gives_the_reason_once_for_its_main_buttons(owner, reason):
    shown = page(owner.get("/dashboard/"))
    buttons = shown.select(".next button, [aria-labelledby=play] button")
    (why,) = {button["aria-describedby"] for button in buttons}
    assert len(buttons) > 1 and shown.find(id=why).text.endswith(reason)


def test_the_daily_deal_needs_room_for_all_of_its_matches(agent, owner):
    leave(2.5 * likely_match(DEAL).dollars)
    offered = page(owner.get("/daily/"))
    assert offered.select_one("main form button").has_attr("disabled")
    refused = owner.post(offered.select_one("main form")["action"], follow=True)
    assert "resets at midnight UTC. Nothing was charged" in text_of(refused)
    assert not DailyEntry.objects.exists()


def test_void_daily_matches_cannot_be_played_again_on_a_spent_budget(agent, owner):
    owner.post(page(owner.get("/daily/")).select_one("main form")["action"])
    for match in Match.objects.all():
        void(match, "Stopped.")
    leave(0)
    assert (
        page(owner.get("/daily/"))
        .find("button", string="Play what is missing")
        .has_attr("disabled")
    )


@pytest.mark.parametrize(
    ("budget", "words", "wait"),
    [(1.5, "held for matches", 300), (0.5, "more than this site's daily budget", 12 * 3600)],
)
def test_the_api_names_each_way_in_which_a_budget_refuses(
    agent, rival, settings, budget, words, wait
):
    start(rival)
    settings.DAILY_BUDGET_USD = budget * likely_match(DEAL).dollars
    refused = Caller.of(agent).send("/api/v1/matches", {"game": "deal"})
    assert refusal(refused) == (429, "BUDGET_SPENT")
    assert words in refused.json()["error"]
    assert int(refused["Retry-After"]) == pytest.approx(wait, rel=0.1)


def test_a_night_that_cannot_begin_still_sends_one_recap_with_the_reason(reason, mailoutbox):
    wren = sleeper("Wren")
    play_night()
    play_night()
    why = {
        SPENT: "daily budget for it was spent until 00:00 UTC on 16 January.",
        CAPPED: "quota with the model's provider was used up until 08:00 UTC on 1 February.",
    }
    for shown in recap_of(wren, mailoutbox):
        assert f"Autoplay did not play, because the site's {why[reason]}" in shown
    assert Recap.objects.count() == 1


def test_a_short_night_gives_its_reason_only_to_a_coach_who_lost_matches(settings, mailoutbox):
    allow_a_night(1)
    wren, lark = sleeper("Wren"), sleeper("Lark", games=["mole"])
    add_spend("background", Cost(0, 2.5 - 1.1 * likely_match(DEAL).dollars))
    play_night()
    assert Match.objects.get().is_finished
    assert all("because" not in shown for shown in recap_of(wren, mailoutbox))
    assert all("budget for it was spent" in shown for shown in recap_of(lark, mailoutbox))


def test_a_recap_says_which_matches_the_budget_voided(mailoutbox):
    wren = sleeper("Wren")
    night.begin_night()
    night.advance_open_nights()
    leave(0)
    play_night()
    for shown in recap_of(wren, mailoutbox):
        assert "Autoplay stopped early, because the site's daily budget" in shown
        assert "budget ran out, so 1 match was void. Nothing was charged for it." in shown
        assert "did not count" not in shown
