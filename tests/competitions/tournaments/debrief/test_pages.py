import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from competitions.tournaments.debrief.stored import negotiations_in
from competitions.tournaments.views.debrief import PAGES
from matches.models import Match
from tests.competitions.tournaments.debrief.reading import (
    counts_of,
    links_on_chart,
    replay,
    table_in,
)
from tests.competitions.tournaments.making import entrant, go_on, organise, play_out, with_entrants
from tests.making import client_of, page, play, text_of

PLAYBOOKS = {
    "Ashgrove": "Accept any offer.",
    "Birchwood": "Always walk away.",
    "Cedarwood": "Concede quickly.",
    "Dillweed": "Never accept a deal worth less than 7 to me.",
}


@pytest.fixture
def cup(agent):
    tournament = organise(agent.owner)
    for name, playbook in PLAYBOOKS.items():
        entrant(name, tournament, deal=playbook)
    play_out(tournament)
    return tournament


def address(tournament):
    return f"{tournament.get_absolute_url()}debrief/"


def test_the_debrief_of_deal_agrees_with_the_replays(cup, owner):
    assert page(owner.get(cup.get_absolute_url())).find("a", href=address(cup))
    replays = [replay(owner, match.get_absolute_url()) for match in Match.objects.all()]
    shown = page(owner.get(address(cup)))
    assert [cells[0] for cells in table_in(shown, "deals").values()][:3] == counts_of(replays)
    assert links_on_chart(shown) == sorted(each.address for each in replays if each.is_deal)
    impasses = {link["href"] for link in shown.select("#impasses a")}
    assert impasses == {each.address for each in replays if not each.is_deal} != set()
    assert "Share for Opener" in shown.select_one(".plot").text


def test_in_deal_the_opener_is_one_side_whichever_seat_it_had(cup):
    found = negotiations_in(Match.objects.all(), cup.game.bargaining)
    firsts = [match.setup["first"] for match in Match.objects.order_by("pk")]
    assert set(firsts) == {0, 1}
    for each, first in zip(found, firsts, strict=True):
        seats = list(Match.objects.get(pk=each.match_id).seats.all())[:: -1 if first else 1]
        assert [side.name for side in each.sides] == [seat.name for seat in seats]
        assert list(each.scores) == [seat.score for seat in seats]
        assert each.walker is None or each.sides[each.walker].name != "Ashgrove"
        assert not each.offers or each.offers[0].seat == 0


def test_a_screen_without_names_has_none_on_any_of_its_pages(cup, owner):
    for key in PAGES:
        named = owner.get(f"{address(cup)}screen/?page={key}")
        hidden = owner.get(f"{address(cup)}screen/?page={key}&names=hidden")
        assert "Ashgrove" in named.text
        assert not [name for name in (*PLAYBOOKS, cup.name, "avatar") if name in hidden.text]
        assert len(links_on_chart(page(hidden))) == len(links_on_chart(page(named)))
        assert "/matches/" not in str(page(hidden).main)
        assert all("names=hidden" in link["href"] for link in page(hidden).select("#pages a"))


def test_a_dot_on_a_screen_without_names_opens_the_offers_of_its_match_and_no_name(cup, owner):
    screen = f"{address(cup)}screen/"
    links = links_on_chart(page(owner.get(f"{screen}?names=hidden")))
    assert links
    for link in links:
        opened = owner.get(screen + link)
        assert not [name for name in (*PLAYBOOKS, "avatar") if name in opened.text]
        match = Match.objects.get(pk=link.rpartition("=")[2])
        scores = replay(owner, match.get_absolute_url()).scores[
            :: -1 if match.setup["first"] else 1
        ]
        *offers, deal = table_in(page(opened), "opened").values()
        assert offers[-1] == deal == [str(each) for each in scores]
        assert len(offers) == match.events.filter(kind="propose").count()


def test_a_screen_opens_no_match_but_its_own(cup, owner, agent):
    other = play(agent)
    assert not page(owner.get(f"{address(cup)}screen/?names=hidden&match={other.pk}")).select(
        "#opened"
    )


def test_the_debrief_takes_no_more_queries_for_more_matches(cup, stranger):
    with CaptureQueriesContext(connection) as queries:
        stranger.get(address(cup))
    assert len(queries) < Match.objects.count()


def test_a_debrief_is_for_those_who_may_open_its_finished_tournament(agent, owner, other_coach):
    tournament, (ash, _) = with_entrants(agent.owner, 2, in_club=True)
    readers = (owner, client_of(ash.owner), other_coach)

    def answers():
        pages = (address(tournament), f"{address(tournament)}screen/")
        return [{client.get(each).status_code for each in pages} for client in readers]

    go_on(tournament)
    assert answers() == [{404}, {404}, {404}]
    play_out(tournament)
    assert answers() == [{200}, {200}, {404}]
    tournament.change(is_confidential=True)
    assert answers() == [{200}, {404}, {404}]
    assert "gives the case away" in text_of(owner.get(address(tournament)))


def test_a_game_without_bargaining_has_no_such_page(agent, owner):
    tournament = organise(agent.owner, game_key="mole", system="tables", status="finished")
    assert owner.get(address(tournament)).status_code == 404


@pytest.mark.parametrize("query", ["case=99", "case=-1", "page=../page", "page=below&case=x"])
def test_a_page_or_case_that_is_not_there_gives_way_to_one_that_is(agent, owner, query):
    tournament, _ = with_entrants(agent.owner, 2)
    play_out(tournament)
    assert page(owner.get(f"{address(tournament)}screen/?{query}")).select(".plot")
