"""The morning recap: what it says, and when it is sent."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client

from accounts.models import Coach
from agents.roster import save_with_name
from coaching.suggestions import ask_for_search
from coaching.tasks import search_lines
from competitions.ladder import tasks
from competitions.ladder.models import Night, Recap
from competitions.ladder.recap_mail import send_due_recaps
from competitions.ladder.recaps import contents
from matches.models import Match
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.competitions.ladder.making import allow_a_night, enter, play_night, settled, start_as
from tests.making import page, text_of


@pytest.fixture
def recap(agent):
    allow_a_night(2)
    enter(agent, autoplay=True, games=["deal"])
    play_night()
    return Recap.objects.get()


def empty_recap(agent, day):
    return agent.owner.recaps.create(night=Night.objects.create(day=day, is_over=True))


def live_in(agent, zone):
    Coach.objects.filter(pk=agent.owner_id).update(time_zone=zone)


def send_at(moment):
    with time_machine.travel(moment, tick=False):
        tasks.send_recaps()


@pytest.fixture
def stubborn_night(agent):
    save_texts(agent, {"deal": "Never accept a deal worth less than 10 to me."})
    recap = empty_recap(agent, date(2030, 1, 1))
    recap.night.matches.add(*(settled(start_as("ranked", agent, seed=n)) for n in range(5, 9)))
    return recap


@pytest.mark.slow
def test_a_recap_suggests_only_a_line_that_has_beaten_the_saved_playbook(agent, owner, recap):
    def suggested():
        return [each.text for each in page(owner.get(recap.get_absolute_url()))("q")]

    assert suggested() == []
    ask_for_search(agent, load_game("deal"))
    search_lines()
    (line,) = suggested()
    save_texts(agent, {"deal": line})
    assert suggested() == []


def test_a_recap_tells_the_night_as_text_as_html_and_as_a_page(
    agent, owner, stubborn_night, mailoutbox
):
    recap = stubborn_night
    send_due_recaps(at_any_hour=True)

    (mail,), rating = mailoutbox, agent.ratings.get()
    ((html, kind),) = mail.alternatives
    assert (mail.to, kind) == (["ann@example.com"], "text/html")
    (told,) = contents(recap)
    worst, best = (each.match.get_absolute_url() for each in (told.worst, told.best))
    for body in (mail.body, html, owner.get(recap.get_absolute_url()).text):
        assert f"{rating.tally.wins} won" in body
        assert f"{rating.tally.losses} lost" in body
        assert f"Rating {rating.value} ({rating.value - 1000:+})" in body
        parts = ["The best match", best, "The worst match", worst]
        places = [body.index(part) for part in [*parts, "One thing to try"]]
        assert places == sorted(places)
    assert page(owner.get("/dashboard/")).find("a", href=recap.get_absolute_url())


@pytest.mark.parametrize(
    ("outcomes", "best", "worst"),
    [(("win", "loss"), 0, 1), (("win", "win"), 1, None), (("loss", "loss"), None, 0)],
)
def test_a_recaps_highlights_never_go_against_the_result(agent, recap, outcomes, best, worst):
    matches = list(Match.objects.order_by("pk"))
    Match.objects.update(agreed=True)
    for gain, (match, outcome) in enumerate(zip(matches, outcomes, strict=True)):
        match.seats.filter(agent=agent).update(outcome=outcome)
        match.rated.changes.update(before=0, after=gain)

    (told,) = contents(recap)

    assert [each and matches.index(each.match) for each in (told.best, told.worst)] == [best, worst]


def test_a_recap_is_its_coachs_alone(recap, visitor):
    response = visitor.get(recap.get_absolute_url())
    assert response.status_code == 404 or response.url.startswith("/sign-in/")


def test_a_name_stays_text_in_a_recap(agent, owner, recap, mailoutbox):
    save_with_name(agent, name := "<i>Q&A</i> {{ 7 }}")
    Match.objects.earliest("pk").seats.filter(agent=agent).update(name=name)
    send_due_recaps(at_any_hour=True)
    assert name in mailoutbox[0].body
    for html in (mailoutbox[0].alternatives[0].content, owner.get(recap.get_absolute_url()).text):
        shown = BeautifulSoup(html, "html.parser")
        assert shown.find("h2", string=name)
        assert not shown.find("i")


def test_no_matches_no_mail(recap, rival, mailoutbox):
    send_due_recaps(at_any_hour=True)
    assert [mail.to for mail in mailoutbox] == [["ann@example.com"]]
    assert not rival.owner.recaps.exists()


def test_only_a_post_to_the_signed_link_unsubscribes(agent, owner, recap, mailoutbox):
    send_due_recaps(at_any_hour=True)
    headers, program = mailoutbox[0].message(), Client(enforce_csrf_checks=True)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = headers["List-Unsubscribe"].strip("<>")
    assert link in mailoutbox[0].body

    assert "Stop the recap emails?" in text_of(program.get(link))
    assert program.post(link[:-2] + "/").status_code == 404
    assert Coach.objects.get().wants_recaps
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200

    later = empty_recap(agent, date(2030, 1, 1))
    send_at(datetime(2030, 1, 1, 8, tzinfo=UTC))
    assert len(mailoutbox) == 1
    assert owner.get(later.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("zone", "first_night"),
    [
        ("America/New_York", date(2027, 3, 12)),
        ("America/New_York", date(2027, 11, 5)),
        ("Europe/London", date(2027, 3, 26)),
        ("Australia/Lord_Howe", date(2027, 4, 1)),
        ("Asia/Kolkata", date(2027, 6, 1)),
        ("Pacific/Kiritimati", date(2027, 6, 1)),
        ("Pacific/Pago_Pago", date(2027, 6, 1)),
    ],
)
def test_one_recap_comes_each_morning_wherever_the_coach_is_and_when_clocks_change(
    agent, mailoutbox, zone, first_night
):
    live_in(agent, zone)
    first_end = datetime(*first_night.timetuple()[:3], 2, 30, tzinfo=UTC)
    for hours in range(4 * 24):
        now = first_end + timedelta(hours=hours)
        if hours % 24 == 0:
            empty_recap(agent, now.date())
        send_at(now)
    times = sorted(recap.sent_at.astimezone(ZoneInfo(zone)) for recap in Recap.objects.all())
    assert [(time.date() - times[0].date()).days for time in times] == [0, 1, 2, 3]
    assert {time.hour for time in times} <= {7, 8}
    assert len(mailoutbox) == 4


def test_two_nights_waiting_make_one_mail_of_the_newer(agent, mailoutbox):
    empty_recap(agent, date(2030, 1, 1))
    newer = empty_recap(agent, date(2030, 1, 2))
    for day, hour in [(2, 7), (2, 8), (3, 7)]:
        send_at(datetime(2030, 1, day, hour, tzinfo=UTC))
    (mail,) = mailoutbox
    assert newer.get_absolute_url() in mail.body


def test_moving_west_does_not_bring_a_second_recap_that_day(agent, mailoutbox):
    empty_recap(agent, date(2030, 1, 1))
    live_in(agent, "Pacific/Kiritimati")
    send_at(datetime(2030, 1, 1, 17, tzinfo=UTC))
    empty_recap(agent, date(2030, 1, 2))
    live_in(agent, "Europe/London")
    send_at(datetime(2030, 1, 2, 7, tzinfo=UTC))
    assert len(mailoutbox) == 1


def test_a_recap_that_the_mail_server_refused_goes_later(recap, settings, unused_port, mailoutbox):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", unused_port
    assert send_due_recaps(at_any_hour=True) == 0
    settings.EMAIL_BACKEND = working
    assert [send_due_recaps(at_any_hour=True) for _ in range(2)] == [1, 0]
