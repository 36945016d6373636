import csv
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from clubs.membership import start_club
from competitions.tournaments.models import Tournament
from competitions.tournaments.results import Results
from matches.access import Visitor, reader_or_404
from matches.models import Match
from referee.match_file import referee_text
from tests.api.playing import Caller
from tests.competitions.tournaments.making import (
    entrant,
    go_on,
    organise,
    play_out,
    press,
    running,
    with_entrants,
)
from tests.making import client_of, form_data, page, text_of

PAGES = ("", "crosstable/", "screen/", "screen/featured/", "standings.csv", "matches.csv")
FORM = {"name": "The Cup", "game_key": "deal", "system": "swiss", "finalists": 0}
FORM |= {"breaks": "none", "time_zone": "Asia/Tokyo"}


@pytest.fixture
def finished(agent):
    tournament, agents = with_entrants(agent.owner, 2, in_club=True, finalists=2)
    entrant("=SUM(A1)", tournament)
    play_out(tournament)
    return tournament, agents


def rows_of(response):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def test_a_private_clubs_pages_and_matches_are_for_its_members_only(
    finished, owner, rival, other_coach, stranger
):
    tournament, (ash, _) = finished
    match = Match.objects.exclude(seats__agent=ash).first()
    addresses = [tournament.get_absolute_url() + each for each in PAGES]
    addresses += [tournament.club.get_absolute_url(), f"/matches/{match.pk}.json"]
    addresses += [match.get_absolute_url() + each for each in ("", "revision/", "report/")]
    clients = {owner: 200, client_of(ash.owner): 200, other_coach: 404, stranger: 404}
    for client, status in clients.items():
        assert {client.get(address).status_code for address in addresses} == {status}
    assert other_coach.get(f"{tournament.get_absolute_url()}matches.jsonl").status_code == 404
    assert stranger.get(f"{match.get_absolute_url()}card.png").status_code == 404
    assert Caller.of(rival).get(f"/api/v1/matches/{match.pk}").status_code == 404
    assert reader_or_404(match.pk, Visitor(ash.owner_id)).coach_id == ash.owner_id
    for listing in ("/", "/matches/", "/clubs/", ash.get_absolute_url()):
        shown = other_coach.get(listing)
        assert "Birch" not in shown.text and "The Cup" not in shown.text


def test_one_who_was_removed_keeps_their_own_replays_and_no_others(finished):
    tournament, (ash, _) = finished
    ash.owner.memberships.all().delete()
    client = client_of(ash.owner)
    own, other = ash.seats.first().match, Match.objects.exclude(seats__agent=ash).first()
    codes = [client.get(each.get_absolute_url()).status_code for each in (own, other, tournament)]
    assert codes == [200, 404, 404]
    assert len(client.get("/account/data.json").json()["matches"]) == ash.seats.count()


def test_a_public_clubs_tournament_is_open_to_all_to_follow_but_not_to_enter(
    agent, rival, stranger
):
    tournament = organise(agent.owner, start_club(agent.owner, "Open House", is_private=False))
    assert "for the club’s members" in text_of(
        press(tournament, "enter", rival.owner, agent="rook")
    )
    for name in ("Ash", "Birch"):
        entrant(name, tournament)
    play_out(tournament)
    addresses = [tournament.get_absolute_url() + each for each in PAGES]
    addresses += [tournament.club.get_absolute_url(), Match.objects.first().get_absolute_url()]
    for response in map(stranger.get, addresses):
        assert response.status_code == 200
        assert "Ash’s coach" not in response.text and tournament.club.code not in response.text


@pytest.mark.parametrize("action", ["edit", "everyone", "go", "break", "end"])
def test_only_the_organiser_runs_it(agent, stranger, action):
    tournament, (ash, _) = with_entrants(agent.owner, 2)
    assert press(tournament, action, ash.owner).status_code == 404
    assert stranger.post(f"{tournament.get_absolute_url()}{action}/").url.startswith("/sign-in/")
    assert tournament.is_open


def test_the_crosstable_links_every_match_from_both_sides_and_adds_up(finished, owner):
    tournament, _ = finished
    shown = page(owner.get(f"{tournament.get_absolute_url()}crosstable/"))
    assert [each.text for each in shown.select("thead th")][3:] == [*"123", "House", "Final"]
    assert {a["href"] for a in shown.select("td a")} == {
        match.get_absolute_url() for match in Match.objects.all()
    }
    for row, standing in zip(shown.select("tbody tr"), Results(tournament).standings, strict=True):
        _, _, *league, _ = row.select("td")
        signs = [link.text for cell in league for link in cell.select("a")]
        assert (len(signs), signs.count("1") + signs.count("½") / 2) == (6, standing.score)


def test_results_come_out_as_csv_and_as_match_files_that_anyone_can_check(finished, owner):
    tournament, (ash, _) = finished
    home, member = tournament.get_absolute_url(), client_of(ash.owner)
    rows = rows_of(owner.get(f"{home}standings.csv"))
    assert {(row["name"], row["member"]) for row in rows} > {("'=SUM(A1)", "'=SUM(A1)’s coach")}
    assert "member" not in rows_of(member.get(f"{home}standings.csv"))[0]
    seats = rows_of(member.get(f"{home}matches.csv"))
    league = [each for each in seats if each["name"] == "Ash" and each["round"] != "Final"]
    own = next(row for row in rows if row["name"] == "Ash")
    assert sum(float(each["score"]) for each in league) == float(own["score"])
    files = owner.get(f"{home}matches.jsonl").text
    stored = [[seat.score for seat in each.seats.all()] for each in Match.objects.order_by("pk")]
    assert [each["scores"] for each in referee_text(files)] == stored
    assert '"think"' not in files


@time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC))
def test_a_deadline_is_in_the_organisers_zone_and_survives_an_edit(agent):
    owner = client_of(agent.owner)
    late = owner.post("/tournaments/new/", FORM | {"deadline": "2030-01-01T08:00"})
    assert "That time has passed in Asia/Tokyo" in text_of(late)
    assert form_data(late, "name")["name"] == "The Cup"
    made = owner.post("/tournaments/new/", FORM | {"deadline": "2030-01-01T10:00"}, follow=True)
    assert "1 Jan at 10:00 JST" in text_of(made)
    edit = f"{Tournament.objects.get().get_absolute_url()}edit/"
    owner.post(edit, FORM | form_data(owner.get(edit), "name") | {"game_key": "mole"})
    tournament = Tournament.objects.get()
    assert tournament.deadline == datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=1)
    assert tournament.system == "tables"


def test_a_tournaments_name_is_screened(owner):
    blocked = owner.post("/tournaments/new/", FORM | {"name": "The Taylor Swift Cup"})
    assert page(blocked).select_one("mark").text == "Taylor Swift"
    assert not Tournament.objects.exists()


def test_an_organiser_has_only_a_few_tournaments_at_a_time(owner):
    answers = [owner.post("/tournaments/new/", FORM) for _ in range(6)]
    assert Tournament.objects.count() == 5
    assert "Play or cancel one first" in text_of(answers[-1])


def test_an_entrants_pages_lead_back_to_the_tournament(agent):
    tournament, (ash, _) = with_entrants(agent.owner, 2)
    go_on(tournament)
    client = client_of(ash.owner)
    for address in ("/dashboard/", "/agents/ash/coach/deal/", running()[0].get_absolute_url()):
        shown = client.get(address)
        assert page(shown).select(f'a[href="{tournament.get_absolute_url()}"]')
        assert "/matches/" in address or "only after a coaching break" in text_of(shown)


def test_a_private_clubs_matches_are_in_their_owners_record_alone(finished, stranger):
    ash = finished[1][0]
    replay = ash.seats.latest("match").match.get_absolute_url()
    for address in ("/dashboard/", ash.get_absolute_url()):
        assert replay in client_of(ash.owner).get(address).text
    assert "Tournament matches" in client_of(ash.owner).get(ash.get_absolute_url()).text
    assert "Tournament matches" not in stranger.get(ash.get_absolute_url()).text
    assert client_of(ash.owner).get(f"/clubs/{10**25}/playbooks/").status_code == 404
