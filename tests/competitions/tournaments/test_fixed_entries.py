"""A tournament that is made from a list of agents, as an assignment's is."""

import pytest

from accounts.allowance import AllowanceSpent, tournament_calls_left
from accounts.models import Plan
from clubs.membership import join, start_club
from competitions.tournaments.cost import cost_of
from competitions.tournaments.draw.design import usual_design
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import start_with
from matches.match_request import CannotStart
from matches.models import Match
from playbooks.models import Version
from tests.competitions.tournaments.making import NAMES, entrant, go_on, play_round, press, running
from tests.competitions.tournaments.test_draw import DEAL
from tests.competitions.tournaments.test_pages import PAGES
from tests.making import client_of

SETUP = DEAL.opening(5).setup


@pytest.fixture
def agents(agent):
    club, agents = start_club(agent.owner, "Year Nine", is_private=False), []
    for name in NAMES[:3]:
        agents.append(entrant(name, deal="Never accept less than 7."))
        join(club, name, agents[-1].owner)
    return agents


def start(coach, entrants, **fields):
    club = coach.organised_clubs.get()
    return start_with(entrants, organiser=coach, club=club, name="Cup", game_key="deal", **fields)


def test_it_plays_the_given_setup_seats_and_versions_at_the_cost_foretold(agent, agents):
    ash, birch, cedar = agents
    first = Version.objects.filter(agent=ash, text="deal").earliest("pk")
    Version.objects.create(agent=ash, text="deal", number=99)
    before = tournament_calls_left(agent.owner).left
    tournament = start(
        agent.owner, [(ash, 1, [first]), (birch, 0, []), (cedar, 0, [])], setup=SETUP
    )
    foretold = cost_of(usual_design(DEAL, [1, 0, 0]))
    assert before - tournament_calls_left(agent.owner).left == foretold.calls
    press(tournament, "break")
    play_round(tournament)
    go_on(tournament)
    assert [match.setup for match in running()] == [SETUP] * 2
    assert list(ash.seats.values_list("number", "playbook")) == [(1, first.pk)] * 2


def test_nobody_else_can_enter_it(agent, agents):
    tournament = start(agent.owner, [(each, None, []) for each in agents[:2]])
    tournament.change(rounds=3)
    with pytest.raises(CannotStart, match="Entries have closed"):
        entrant("Dill", tournament)


def test_one_that_cannot_be_paid_for_leaves_nothing_behind(agent, agents):
    Plan.objects.update(tournament_calls_a_day=1)
    with pytest.raises(AllowanceSpent):
        start(agent.owner, [(each, None, []) for each in agents])
    assert not Tournament.objects.exists()


def test_a_confidential_one_opens_for_its_organiser_alone(agent, agents, owner, stranger):
    tournament = start(agent.owner, [(each, None, []) for each in agents], is_confidential=True)
    assert set(Match.objects.values_list("club", "is_confidential")) == {(tournament.club_id, True)}
    addresses = [tournament.get_absolute_url() + each for each in PAGES]
    for client, status in {owner: 200, client_of(agents[0].owner): 404, stranger: 404}.items():
        assert {client.get(address).status_code for address in addresses} == {status}
