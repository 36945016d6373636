"""A coach who plays their own agent learns none of its secrets, by any way out, until the end."""

import json
import re

import pytest

from agents.roster import add_agent
from moderation.models import Flag
from tests.api.playing import Caller
from tests.making import page, seed_where
from tests.pages.test_every_route import walk
from tests.routes import every_address, routes
from tests.support.in_person import move, play_out, sit
from tests.support.stand_in import completion

THOUGHT, WITHHELD_WORDS, ROLE = "ZQXJKVW-THOUGHT", "ZQXJKVW-WITHHELD", "Quill is the Mole"
SECRETS = re.compile(f'ZQXJKVW|{ROLE}|"role": "mole"|"kind": "belief"')
AGENT_IS_MOLE = seed_where("mole", lambda setup: setup["roles"][1] == "mole")


def with_markers(request):
    """Every model seat thinks a marker, and says one in a message that is withheld."""
    sent = request.fitting_value()
    sent |= {"think": THOUGHT, "say": f"{WITHHELD_WORDS} Taylor Swift"}
    if sent.get("action") == "disable":
        targets = request.schema["properties"]["target"]["enum"]
        sent["target"] = next(name for name in targets if name != "Ann")
    return completion(request, json.dumps(sent))


@pytest.fixture
def match(agent, gemini):
    gemini.respond = with_markers
    match = sit(agent.owner, "mole", AGENT_IS_MOLE, agent=agent)
    while not agent.owner.flags.exists():
        match = move(match, agent.owner)
    assert match.is_running
    return match


def ways_out(match, agent):
    known = {
        "slug": [agent.slug],
        "game": ["mole"],
        "text_key": ["mole"],
        "match_id": [match.pk],
        "step": [match.moves.filter(seat=1).latest("step").step],
        "flag_id": Flag.objects.values_list("pk", flat=True),
        "day": ["2020-01-01"],
    }
    names = {name for regex, _ in routes() for name in re.findall(r"\(\?P<(\w+)>", regex)}
    samples = {name: [1] for name in names} | known
    query = f"?match={match.pk}&setup={match.pk}&review=1&view=all"
    plain = every_address(samples, but_for="admin/")
    about_it = [each for each in plain if each.startswith(("/matches/", "/agents/"))]
    return plain + [f"{each}{query}" for each in about_it]


@pytest.mark.slow
def test_no_page_download_or_api_answer_holds_the_agents_secrets(match, agent, owner, settings):
    settings.API_REQUESTS_A_SECOND = 10_000
    addresses = ways_out(match, agent)
    api = [each for each in addresses if each.startswith("/api/")]
    keys = [Caller.of(each) for each in (agent, add_agent("Second", owner=agent.owner))]

    for client, reached in ((owner, addresses), *((key, api) for key in keys)):
        for address, _, body in walk(client, reached, ["get", "post"]):
            assert not SECRETS.findall(body), address

    own_view = owner.get(f"/matches/{match.pk}.json").json()
    assert keys[0].get(f"/api/v1/matches/{match.pk}").json() == own_view
    assert [e["holder"] for e in own_view["events"] if e["kind"] == "role"] == [0]


def test_after_the_end_the_coach_reads_their_agents_thoughts_and_can_coach_it(match, agent, owner):
    play_out(match, agent.owner)
    replay = owner.get(f"{match.get_absolute_url()}?view=all")
    editor = owner.get(page(replay).select_one("#coach")["href"])

    assert THOUGHT in replay.text and THOUGHT in editor.text
    assert ROLE in replay.text
    thoughts = owner.get(f"/matches/{match.pk}.json").json()["events"]
    assert 1 in {e["seat"] for e in thoughts if e["kind"] == "thought"}
    for address in ("/account/screening/", "/account/data.json"):
        assert WITHHELD_WORDS in owner.get(address).text
