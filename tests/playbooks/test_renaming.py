from tests.making import form_data
from tests.screening import SETTINGS, rename


def open_tab(client):
    return form_data(client.get(SETTINGS), "name")


def test_a_stale_tab_does_not_republish_thoughts(agent, owner):
    owner.post(SETTINGS, open_tab(owner) | {"publishes_thoughts": "on"})
    stale, fresh = open_tab(owner), open_tab(owner)
    del fresh["publishes_thoughts"]
    owner.post(SETTINGS, fresh)

    owner.post(SETTINGS, stale | {"name": "Thistle"})

    agent.refresh_from_db()
    assert (agent.name, agent.publishes_thoughts) == ("Thistle", False)


def test_a_stale_tab_does_not_bring_back_an_old_name(agent, owner):
    stale = open_tab(owner)
    rename(owner, "Thistle")

    owner.post(SETTINGS, stale | {"publishes_thoughts": "on"})

    agent.refresh_from_db()
    assert (agent.name, agent.publishes_thoughts) == ("Thistle", True)
