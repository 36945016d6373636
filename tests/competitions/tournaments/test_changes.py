"""What the organiser's changes do to those who have entered."""

import pytest

from competitions.tournaments import entries
from competitions.tournaments.results import Results
from tests.competitions.tournaments.making import go_on, press, with_entrants
from tests.making import client_of, text_of

SETTINGS = {
    "name": "The Cup",
    "system": "swiss",
    "finalists": 0,
    "breaks": "none",
    "time_zone": "UTC",
}


@pytest.fixture
def event(agent):
    """Ash and Birch are entered for Deal, and Cedar has withdrawn."""
    tournament, agents = with_entrants(agent.owner, 3, in_club=True)
    entries.withdraw(tournament.pk, agents[2].owner_id)
    return tournament, *agents


def is_told(agent, tournament):
    pages = ("/dashboard/", tournament.get_absolute_url())
    return [
        "enter again" in text_of(client_of(agent.owner).get(each, follow=True)) for each in pages
    ]


def test_entrants_are_told_of_a_change_of_game_until_they_enter_again(event):
    tournament, ash, birch, cedar = event
    assert "everyone is asked to enter again" in text_of(
        press(tournament, "edit", **SETTINGS, game_key="mole")
    )
    assert Results(tournament).names == []
    assert is_told(ash, tournament) == [True, True]

    press(tournament, "enter", ash.owner, agent=ash.slug)

    assert Results(tournament).names == ["Ash"]
    assert is_told(ash, tournament) == is_told(cedar, tournament) == [False, False]
    assert is_told(birch, tournament) == [True, True]


def test_any_other_change_keeps_the_entries(event):
    tournament, ash, *_ = event
    press(tournament, "edit", **SETTINGS, game_key="deal")
    assert (tournament.system, Results(tournament).names) == ("swiss", ["Ash", "Birch"])
    assert is_told(ash, tournament) == [False, False]


def test_the_organiser_can_enter_again_all_but_those_who_withdrew(event):
    tournament, ash, *_ = event
    press(tournament, "edit", **SETTINGS, game_key="mole")
    assert entries.enter_everyone(tournament.pk) == 2
    go_on(tournament)
    assert sorted(Results(tournament).names) == ["Ash", "Birch"]
    assert is_told(ash, tournament) == [False, False]
