import pytest

from accounts.coaches import find_or_add_coach
from agents.models import Agent
from playbooks.house import add_house_agents
from playbooks.models import Version
from playbooks.starters import add_missing_starters
from playbooks.versions import current_versions, save_texts
from players.starters import PERSONA_TEMPLATES
from referee.catalog import all_games
from tests.making import client_of, form_data, page, text_of


@pytest.fixture
def newcomer(db):
    return client_of(find_or_add_coach("new@example.com")[0])


def onboard(client, **typed):
    return client.post("/welcome/", form_data(client.get("/welcome/"), "name") | typed)


def test_the_dashboard_leads_a_coach_with_no_agent_to_onboarding(newcomer):
    assert newcomer.get("/dashboard/").url == "/welcome/"


def test_a_name_is_enough_for_an_agent_with_every_starter(newcomer):
    assert onboard(newcomer, name="Quill", template="Chaos").url == "/dashboard/?agent=quill"

    versions = current_versions(Agent.objects.get(name="Quill"))
    assert versions["persona"].body == PERSONA_TEMPLATES["Chaos"]
    assert all(versions[game.key].body == game.starter_playbook for game in all_games())
    assert {version.number for version in versions.values()} == {1}


def test_sign_up_shows_only_the_starters_of_the_first_two_games(newcomer):
    boxes = page(newcomer.get("/welcome/")).select("textarea")
    assert [box["name"] for box in boxes] == ["persona", "deal", "mole"]


def test_own_words_replace_the_template_and_the_starter(newcomer):
    onboard(newcomer, name="Quill", persona="Dry and brief.", deal="Never concede.")
    versions = current_versions(Agent.objects.get(name="Quill"))
    assert (versions["persona"].body, versions["deal"].body) == ("Dry and brief.", "Never concede.")


@pytest.mark.parametrize(
    ("name", "cause"), [("", "needs a name"), ("x" * 41, "limit is 40"), ("Pip", "house agent")]
)
def test_a_refused_name_is_explained_and_loses_nothing(newcomer, name, cause):
    response = onboard(newcomer, name=name, persona="Dry and brief.", mole="My own plan.")

    assert cause in page(response).select_one(".field-error").text
    assert {"Dry and brief.", "My own plan."} <= set(form_data(response, "name").values())


def test_the_free_plan_has_one_agent(newcomer):
    onboard(newcomer, name="Quill")
    assert newcomer.post("/welcome/", {"name": "Second", "template": "Chaos"}).url == "/dashboard/"
    assert not Agent.objects.filter(name="Second").exists()


def test_a_stranger_is_asked_to_sign_in(stranger):
    assert stranger.get("/welcome/").url == "/sign-in/?next=/welcome/"


def test_adding_the_house_agents_again_changes_nothing(stranger):
    before = Version.objects.count()
    add_house_agents()
    assert Version.objects.count() == before
    assert len(page(stranger.get("/agents/")).select(".player")) >= 8
    assert "House agent" in text_of(stranger.get("/agents/vesper/"))


def test_an_agent_that_is_older_than_a_game_gets_its_starter_playbook(agent):
    newest = all_games()[-1]
    agent.versions.filter(text=newest.key).delete()
    save_texts(agent, {"deal": "My own."})

    add_missing_starters()
    add_missing_starters()

    versions = current_versions(agent)
    assert (versions[newest.key].number, versions[newest.key].body) == (1, newest.starter_playbook)
    assert versions["deal"].body == "My own."
