import codecs
import csv
from datetime import UTC, datetime, timedelta
from io import StringIO
from statistics import fmean
from types import SimpleNamespace

import pytest
from django.urls import reverse

from clubs.membership import start_club
from competitions.assignments import closing, handing_in, organising, playing
from competitions.assignments.models import Step
from competitions.assignments.roles import work_of
from matches.leaving import give_up
from matches.models import Match
from matches.seating import Person
from privacy.deletion import delete_agent
from tests.competitions.tournaments.debrief.reading import (
    counts_of,
    links_on_chart,
    replay,
    table_in,
)
from tests.competitions.tournaments.making import play_out
from tests.making import client_of, fast_forward, page, text_of
from tests.support import in_person
from tests.support.assignments import assign, student
from tests.support.confidential import SETUP

PLAYBOOKS = {
    "Ashgrove": "Accept any offer.",
    "Birchwood": "Concede quickly.",
    "Cedarwood": "Always walk away.",
    "Dillweed": "Look for trades.",
}
REFLECTION = '=HYPERLINK("x"); <b>MARMALADE</b>, "très"\nbien'
ORGANISERS = ("gradebook", "gradebook-csv")
DEBRIEFS = ("assignment-debrief", "assignment-debrief-screen")


def negotiate(work, action):
    """Take that action as soon as it is legal."""
    match = in_person.run(playing.negotiate(work, Person(work.coach, "Realname")).match)
    while match.is_running:
        is_legal = action in in_person.snapshot(match, work.coach).ask.actions
        match = in_person.move(match, work.coach, **{"action": action} if is_legal else {})
    return match


def set_up(organiser, setup=SETUP, **fields):
    club = start_club(organiser, "Year Nine", is_private=False)
    agents = [student(club, name, case=playbook) for name, playbook in PLAYBOOKS.items()]
    assignment = assign(club, setup, **fields)
    return assignment, agents, [work_of(assignment, each.owner_id) for each in agents]


def write(work, agent):
    seen = [str(each.pk) for each in handing_in.to_hand_in(work, agent)]
    handing_in.hand_in(work, agent, seen)
    handing_in.reflect(work, REFLECTION)


def play_now(assignment):
    closing.play_now(assignment)
    assignment.refresh_from_db()
    play_out(assignment.tournament)


@pytest.fixture
def course(agent):
    """Ashgrove takes every step, Birchwood only negotiates, and the other two do nothing."""
    assignment, agents, works = set_up(agent.owner, time_zone="Asia/Tokyo")
    own = [negotiate(works[0], "accept"), negotiate(works[1], "walk")]
    again = negotiate(works[0], "walk")
    fast_forward(playing.play_agent(works[0], agents[0]).match)
    write(works[0], agents[0])
    play_now(assignment)
    played = list(Match.objects.filter(kind="tournament").order_by("pk"))
    return SimpleNamespace(assignment=assignment, works=works, own=own, again=again, played=played)


def get(client, name, assignment, **query):
    return client.get(reverse(name, args=[assignment.pk], query=query))


def rows_of(response):
    assert response.content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"), newline="")))


def sheet(client, assignment):
    return rows_of(get(client, "gradebook-csv", assignment))


def test_the_debrief_agrees_with_the_replays_of_first_negotiations_and_the_tournament(
    course, owner
):
    people, agents = (
        [replay(owner, match.get_absolute_url()) for match in matches]
        for matches in (course.own, course.played)
    )
    shown = page(get(owner, "assignment-debrief", course.assignment))
    columns = zip(*table_in(shown, "deals").values(), strict=True)
    assert [list(each[:3]) for each in columns] == [counts_of(people), counts_of(agents)]
    assert links_on_chart(shown) == sorted(e.address for e in people + agents if e.is_deal)
    assert shown.select(".plot path.mark.person") and shown.select(".plot circle.mark")
    for part, expected in {
        "impasses": [each for each in people + agents if not each.is_deal],
        "below": [each for each in people + agents if each.is_below],
    }.items():
        assert expected
        assert {a["href"] for a in shown.select(f"#{part} a")} == {e.address for e in expected}


def test_the_gradebook_agrees_with_the_replays_and_the_standings(course, owner):
    rows = sheet(owner, course.assignment)
    on_page = page(get(owner, "gradebook", course.assignment)).select(".gradebook tbody")
    table = owner.get(reverse("standings-csv", args=[course.assignment.tournament_id]))
    standings = {row["name"]: row for row in rows_of(table)}
    assert [row["member"] for row in rows] == [f"{name}’s coach" for name in PLAYBOOKS]
    for row, shown, work, name in zip(rows, on_page, course.works, PLAYBOOKS, strict=True):
        addresses = [
            each.removeprefix("http://testserver") for each in row["agent_replays"].split()
        ]
        assert addresses == [m.get_absolute_url() for m in course.played if name in m.title] != []
        replays = [replay(owner, each) for each in addresses]
        share = fmean(each.shares[work.seat] for each in replays)
        points = fmean(each.scores[work.seat] for each in replays)
        assert float(row["agent_mean_share"]) == pytest.approx(share, abs=0.001)
        assert float(row["agent_mean_points"]) == pytest.approx(points, abs=0.001)
        assert int(row["agent_deals"]) == sum(each.is_deal for each in replays)
        standing = standings[name]
        assert (row["place"], row["adjusted"]) == (standing["place"], standing["adjusted"])
        assert shown.select_one("[data-label^=Place] b").text.lstrip("=") == standing["place"]
        assert row["role"] == SETUP["roles"][work.seat]["name"] == shown.th.small.text
        assert f"Mean share {round(100 * share)}%" in shown.text
        assert set(addresses) <= {link["href"] for link in shown("a")}
    for row, shown, work, match in zip(rows, on_page, course.works, course.own, strict=False):
        own = replay(owner, match.get_absolute_url())
        assert row["own_replay"].endswith(own.address) and shown.a["href"] == own.address
        assert (int(row["own_points"]), row["own_deal"] == "yes") == (
            own.scores[work.seat],
            own.is_deal,
        )
        assert f"{own.scores[work.seat]:,} points" in shown.a.text
    assert rows[0]["later_tries"].endswith(course.again.get_absolute_url())
    assert rows[3]["negotiated_at"] == rows[3]["own_points"] == rows[3]["playbook"] == ""


def test_a_students_text_stays_text_in_the_gradebook(agent, owner):
    assignment, agents, works = set_up(agent.owner)
    write(works[0], agents[0])
    row = sheet(owner, assignment)[0]
    assert (row["reflection"], row["playbook"]) == (f"'{REFLECTION}", PLAYBOOKS["Ashgrove"])
    shown = page(get(owner, "gradebook", assignment))
    assert REFLECTION in shown.text and PLAYBOOKS["Ashgrove"] in shown.text
    # It was saved, but never handed in.
    assert PLAYBOOKS["Dillweed"] not in shown.text + str(sheet(owner, assignment))


def test_times_are_in_the_assignments_zone_and_late_ones_are_marked(agent, owner):
    due = datetime(2026, 3, 2, 16, tzinfo=UTC)
    assignment, _, works = set_up(agent.owner, time_zone="Asia/Tokyo", due_at=due)
    for work, minutes in zip(works, (0, 1), strict=False):
        ended = Match.objects.filter(pk=negotiate(work, "walk").pk)
        ended.update(ended_at=due + timedelta(minutes=minutes))
    times = [(row["negotiated_at"], row["negotiated_late"]) for row in sheet(owner, assignment)]
    assert times[:3] == [("2026-03-03 01:00", "no"), ("2026-03-03 01:01", "yes"), ("", "")]
    cells = page(get(owner, "gradebook", assignment)).select("[data-label=Negotiated]")
    assert "3 Mar, 01:01 Late" in cells[1].text and "Late" not in cells[0].text


def test_the_reveal_opens_the_debrief_to_members_and_the_gradebook_to_nobody(
    course, owner, other_coach, stranger
):
    assignment, member = course.assignment, client_of(course.works[0].coach)

    def answers(names):
        readers = (owner, member, other_coach, stranger)
        return [{get(each, name, assignment).status_code for name in names} for each in readers]

    assert answers(DEBRIEFS + ORGANISERS) == [{200}, {404}, {404}, {302}]
    assert all("gives the case away" in text_of(get(owner, name, assignment)) for name in DEBRIEFS)
    organising.reveal(assignment)
    assert answers(DEBRIEFS) == [{200}, {200}, {404}, {302}]
    assert answers(ORGANISERS) == [{200}, {404}, {404}, {302}]
    assert "gives the case away" not in text_of(get(owner, "assignment-debrief", assignment))
    assert page(get(member, "assignment-debrief", assignment)).select(".reach.own")
    assert not page(get(member, "assignment-debrief-screen", assignment)).select(".reach.own")
    from_tournament = member.get(reverse("tournament-debrief", args=[assignment.tournament_id]))
    assert from_tournament.url == reverse("assignment-debrief", args=[assignment.pk])


def test_the_debrief_has_no_students_name_or_work(course, owner):
    shown = "".join(get(owner, name, course.assignment).text for name in DEBRIEFS)
    assert "Cedarwood" in shown
    private = ("’s coach", "Realname", "MARMALADE", *PLAYBOOKS.values())
    assert not [each for each in private if each in shown]


def test_a_negotiation_after_the_reveal_is_not_in_the_debrief(agent, owner):
    assignment, _, works = set_up(agent.owner, steps=[Step.NEGOTIATE])
    assert "No negotiation" in text_of(get(owner, "assignment-debrief", assignment))
    before = negotiate(works[0], "walk")
    organising.reveal(assignment)
    negotiate(works[1], "walk")
    links = page(get(owner, "assignment-debrief", assignment)).select("#impasses a")
    assert [link["href"] for link in links] == [before.get_absolute_url()]


def test_the_gradebook_says_who_gave_up_first_and_who_played_after_the_reveal(agent, owner):
    def leave(work):
        give_up(work.coach, playing.negotiate(work, Person(work.coach, "Realname")).match.pk)

    assignment, _, works = set_up(agent.owner, steps=[Step.NEGOTIATE])
    leave(works[0])
    negotiate(works[0], "walk")
    leave(works[0])
    organising.reveal(assignment)
    negotiate(works[1], "walk")

    rows = sheet(owner, assignment)[:3]
    told = [(row["tries_given_up"], row["negotiated_after_reveal"]) for row in rows]
    assert told == [("1", "no"), ("0", "yes"), ("0", "")]
    shown = text_of(get(owner, "gradebook", assignment))
    assert shown.count("Gave up 1 try first") == shown.count("After the reveal") == 1


def test_the_gradebook_says_why_a_deleted_agents_hand_in_is_empty(agent, owner):
    assignment, agents, works = set_up(agent.owner)
    write(works[0], agents[0])
    write(works[1], agents[1])
    delete_agent(agents[0])

    told = [(row["agent_deleted"], row["playbook"]) for row in sheet(owner, assignment)[:3]]
    assert told == [("yes", ""), ("no", PLAYBOOKS["Birchwood"]), ("", "")]
    assert text_of(get(owner, "gradebook", assignment)).count("deleted that agent") == 1


def test_a_blind_assignments_debrief_opens_on_its_own_case_and_offers_the_others(agent, owner):
    assignment, _, works = set_up(agent.owner, is_blind=True)
    practised = negotiate(works[0], "accept")
    play_now(assignment)
    first, second = (page(get(owner, "assignment-debrief", assignment, case=n)) for n in (0, 1))
    assert [tab.text for tab in first.select(".tabs a")] == [
        SETUP["title"],
        practised.setup["title"],
    ]
    assert "Landlord" in first.text and "Landlord" not in second.text
    assert links_on_chart(second) == [practised.get_absolute_url()]


def test_a_debrief_of_deal_opens_to_members_at_the_due_date(agent):
    assignment, agents, _ = set_up(agent.owner, None)
    member = client_of(agents[0].owner)
    assert get(member, "assignment-debrief", assignment).status_code == 404
    assert "debrief" not in text_of(get(member, "assignment", assignment))
    play_now(assignment)
    assert "Open the debrief" in text_of(get(member, "assignment", assignment))
    assert page(get(member, "assignment-debrief", assignment)).select(".plot a")


def test_a_game_without_bargaining_has_a_gradebook_with_its_own_figures(agent, owner):
    assignment, _, _ = set_up(agent.owner, None, game_key="trust", steps=[Step.HAND_IN])
    assert "agent_deals" not in sheet(owner, assignment)[0]
    assert "Negotiated" not in text_of(get(owner, "gradebook", assignment))
    shown = page(owner.get(assignment.get_absolute_url()))
    assert shown.find("a", string="Gradebook") and not shown.find("a", string="Debrief")
