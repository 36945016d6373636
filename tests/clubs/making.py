import re

from django.test import Client

from agents.roster import add_agent
from playbooks.versions import save_texts
from referee.catalog import GAME_KEYS
from tests.making import form_data, page


def browser():
    return Client(headers={"Accept": "text/html,*/*"})


def come(club, name="Cy", client=None, **data):
    client = client or Client()
    return client, client.post(f"/join/{club.code}/", {"name": name, **data}, follow=True)


def write_down(client, shown):
    """The word on that page, and the page that its button leads to."""
    address = shown.wsgi_request.get_full_path()
    onward = client.post(address, form_data(shown, "word"), follow=True)
    return page(shown).select_one("#word").text, onward


def newcomer(club, name="Cy", agent_name="Clover", playbook="Ask for seven."):
    """A member who joined by name, as their browser, their word and their agent."""
    client, shown = come(club, name, browser())
    word, _ = write_down(client, shown)
    agent = add_agent(agent_name, owner=club.members.get(name=name).coach)
    save_texts(
        agent, dict.fromkeys(["persona", "general", *GAME_KEYS], "Be calm.") | {"deal": playbook}
    )
    return client, word, agent


def come_back(word, address="/come-back/"):
    client = browser()
    return client, client.post(address, {"word": word}, follow=True)


def is_signed_in(client):
    return client.get("/account/data.json", headers={"Accept": "*/*"}).status_code == 200


def link_for(client, email, mailoutbox):
    client.post("/account/email/", {"email": email})
    return re.search(r"/account/email/\S+", mailoutbox[-1].body)[0]
