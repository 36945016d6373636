"""The daily Deal, as its entrants and everyone else meet it."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import matches_left
from api.keys import make_key
from competitions.daily.entering import BOARDS, current_day, enter
from competitions.daily.models import Day
from competitions.daily.results import standings_of, streak_of
from matches.ending import void
from matches.match_request import CannotStart
from matches.models import Match, StoredEvent
from playbooks.versions import save_texts
from tests.crawling import crawl
from tests.leaving import delete_account, erase
from tests.making import client_of, fast_forward, make_agent, page, text_of
from tests.pressing import press

MARKER = "ZQXJKVW-SAID"
GIVES_IN = "Accept any offer worth 1 or more. Open by asking for 1 point."


def play_all():
    for match in Match.objects.running():
        fast_forward(match)


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days))


def setups(entry):
    return [(board.seat.match.seed, board.seat.match.setup) for board in entry.boards.all()]


def test_everyone_plays_the_same_setups_once_and_pays_nothing(agent, owner, rival):
    form = owner.get("/daily/")
    for _ in range(2):
        press(owner, form, "Enter")
    ours, theirs = agent.daily_entries.get(), enter(rival)
    assert setups(ours) == setups(theirs)
    assert [setup["first"] for _, setup in setups(ours)] == [0, 1, 0, 1]
    assert (Match.objects.count(), matches_left(agent.owner).left) == (2 * BOARDS, 10)


def test_the_table_goes_by_the_aim_and_then_by_points(agent, rival, owner):
    Day.objects.filter(pk=current_day().pk).update(seed="1", opponent="Pip")
    save_texts(rival, {"deal": GIVES_IN})
    for each in (rival, agent, make_agent("Twin", "twin@example.com")):
        enter(each)
    play_all()
    rows = list(standings_of(Day.objects.get()))
    assert [(row.agent.name, row.place) for row in rows] == [("Quill", 1), ("Twin", 1), ("Rook", 3)]
    seats = [board.seat for board in rows[0].boards.all()]
    assert rows[0].aim == sum(s.match.game.aim.of_outcome(s.outcome, s.match.agreed) for s in seats)
    shown = page(owner.get("/daily/"))
    assert shown.select_one(".result h2").text == "Quill is joint 1st of 3"
    assert f"{sum(seat.score for seat in seats)} points" in shown.find(id="result-text").text


def test_a_void_match_is_played_again_with_the_version_that_was_entered(agent, owner):
    entry = enter(agent)
    before = setups(entry)
    void(entry.boards.first().seat.match, "The model was down.")
    play_all()
    save_texts(agent, {"deal": GIVES_IN})
    press(owner, owner.get("/daily/"), "Play what is missing")
    assert setups(entry) == before
    assert {board.seat.playbook.number for board in entry.boards.all()} == {1}


def test_a_new_model_starts_a_new_table_that_everyone_may_enter(agent, request):
    first = enter(agent)
    request.getfixturevalue("gemini")
    assert setups(enter(agent)) != setups(first)


def test_signing_up_again_gives_no_second_entry(agent, owner):
    enter(agent)
    delete_account(owner)
    erase()
    with pytest.raises(CannotStart, match="today's entry"):
        enter(make_agent("Again", "ann@example.com"))


@pytest.mark.slow
def test_what_the_best_did_is_sealed_until_the_day_closes(
    agent, owner, rival, other_coach, stranger
):
    enter(agent)
    enter(rival)
    play_all()
    for event in StoredEvent.objects.filter(data__has_key="say"):
        event.data["say"] = MARKER
        event.save()
    match, day = Match.objects.first(), Day.objects.get()
    url, secrets = match.get_absolute_url(), (MARKER, match.seed, day.seed, "The pile is")
    key = {"Authorization": f"Bearer {make_key(agent)}"}

    for client in (owner, other_coach, stranger):
        for address in (url, f"{url[:-1]}.json", f"{url}card.png", f"{url}live/", f"{url}report/"):
            assert client.get(address).status_code == 404
        starts = ("/", "/daily/", "/matches/", "/agents/quill/", f"/agents/{day.opponent.lower()}/")
        for address, response in crawl(client, *starts).items():
            assert [each for each in (*secrets, f'"{url}') if each in response.text] == [], address
    assert not page(stranger.get("/agents/quill/")).find(id="tendencies")
    assert MARKER not in json.dumps(owner.get("/account/data.json").json())
    assert stranger.get(f"/api/v1/matches/{match.pk}", headers=key).status_code == 404
    owner.post("/agents/quill/play/deal/", {"kind": "practice", "setup": match.pk})
    assert Match.objects.count() == 2 * BOARDS

    with days_later(1):
        assert MARKER in stranger.get(url).text
        assert stranger.get(f"/api/v1/matches/{match.pk}", headers=key).status_code == 200
        link = page(stranger.get("/daily/")).select_one("nav[aria-labelledby=earlier] a")["href"]
        after = text_of(client_of(agent.owner).get(link))
        assert (after.count("The pile is"), after.count("Quill (yours)")) == (BOARDS, BOARDS)
        moves = page(client_of(agent.owner).get(link)).select("ol.hint > li")
        assert {move.text.split()[0] for move in moves} == {"Quill", "Rook", day.opponent}


def test_a_streak_lasts_until_a_whole_day_is_missed(agent):
    for days in (0, 1):
        with days_later(days):
            enter(agent)

    def streak(days):
        with days_later(days):
            return streak_of(agent.owner)

    assert [streak(days) for days in (1, 2, 3)] == [2, 2, 0]


def test_only_its_coach_can_enter_an_agent(agent, visitor):
    assert visitor.post("/agents/quill/daily/").status_code in (302, 404)
    assert not Match.objects.exists()


@pytest.mark.parametrize("day", ["2020-01-01", "2026-02-31"])
def test_a_day_that_never_was_is_not_found(stranger, day):
    assert stranger.get(f"/daily/{day}/").status_code == 404
