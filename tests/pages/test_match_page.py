import json

import pytest

from playbooks.versions import save_texts
from referee.catalog import GAME_KEYS
from referee.match_file import referee_text
from tests.making import (
    TWO_GAMES,
    client_of,
    fast_forward,
    make_agent,
    page,
    play,
    play_steps,
    seed_where,
    start,
    text_of,
)
from tests.support.stand_in import completion

AS_MOLE = seed_where("mole", lambda setup: setup["roles"][0] == "mole")
FIRST = seed_where("deal", lambda setup: setup["first"] == 0)


def urls_of(match):
    return [
        f"/matches/{match.pk}{end}" for end in ("/", "/live/", ".json", "/?view=all", "/?view=0")
    ]


def thoughts_of(match, seat):
    return [move.content["think"] for move in match.moves.filter(seat=seat)]


def test_the_owner_sees_their_own_secrets_and_thoughts_live(agent, owner):
    match = play_steps(start(agent, "mole", AS_MOLE), 2)
    shown = text_of(owner.get(match.get_absolute_url()))
    assert "Quill is the Mole." in shown
    assert thoughts_of(match, 0)[0] in shown
    assert "is crew" not in shown


def test_a_visitor_sees_no_secret_of_a_running_match(agent, visitor):
    match = play_steps(start(agent, "mole", 2**100 + AS_MOLE), 3)
    secrets = [match.seed, "is the Mole", "is crew", "chooses to disable", '"role"', "Thinking"]
    secrets += [move.content["think"] for move in match.moves.all()]

    for url in urls_of(match):
        body = visitor.get(url).text
        assert "disabled" in body
        assert [secret for secret in secrets if secret in body] == []


def test_the_first_night_looks_the_same_whoever_the_mole_is(agent, stranger):
    match = start(agent, "mole", AS_MOLE)
    before = [stranger.get(url).text for url in urls_of(match)]

    match.setup["roles"].reverse()
    match.save()
    for row in match.events.filter(kind="role"):
        row.data["role"] = match.setup["roles"][row.data["holder"]]
        row.save()

    assert [stranger.get(url).text for url in urls_of(match)] == before


def test_live_updates_bring_each_moment_once(agent, owner):
    match = start(agent, "mole", AS_MOLE)
    latest = page(owner.get(match.get_absolute_url()))
    seen = [moment.text for moment in latest.select(".moment")]
    for _ in range(5):
        poll = f"/matches/{match.pk}/live/?after={latest.select_one('#poll')['data-cursor']}"
        assert not page(owner.get(poll)).select(".moment")
        play_steps(match, 1)
        latest = page(owner.get(poll))
        seen += [moment.text for moment in latest.select(".moment")]

    assert seen == [m.text for m in page(owner.get(match.get_absolute_url())).select(".moment")]


def test_the_last_update_leads_to_the_replay(agent, owner):
    match = play(agent)
    assert owner.get(f"/matches/{match.pk}/live/?after=2").url == match.get_absolute_url()


def test_a_replay_ends_on_its_result_and_the_roles_even_with_secrets_off(agent, visitor):
    match = play(agent, "mole", AS_MOLE)
    replay = page(visitor.get(match.get_absolute_url(), {"view": "public"}))
    result = replay.find(id="result")

    assert "Mole" in result.select_one(".verdict").text
    assert result.select_one(".unmasked li").get_text(" ").split()[:2] == ["Quill", "mole"]
    assert "is the Mole" not in replay.select_one("#log").text


def test_only_the_owner_has_a_coach_link(agent, owner, visitor):
    url = play(agent).get_absolute_url()

    def coach_links(client):
        return [a["href"] for a in page(client.get(url)).select("a") if a.text.startswith("Coach")]

    assert coach_links(visitor) == []
    assert page(owner.get(coach_links(owner)[0])).select("textarea, .move")


def test_a_replay_names_the_engine_and_shows_the_persona_as_it_was(agent, stranger):
    match = play(agent)
    save_texts(agent, {"persona": "A later voice."})
    shown = text_of(stranger.get(match.get_absolute_url()))
    assert "Practice engine" in shown
    assert "Quiet, watchful" in shown
    assert "later voice" not in shown


@pytest.mark.parametrize("game", TWO_GAMES)
def test_a_download_has_the_seed_only_once_it_can_be_refereed(agent, visitor, game):
    match = play_steps(start(agent, game), 1)
    url = f"/matches/{match.pk}.json"
    assert {"seed", "setup", "moves"}.isdisjoint(visitor.get(url).json())

    fast_forward(match)

    download = visitor.get(url)
    stated = {key: download.json()[key] for key in ("winners", "scores")}
    assert list(referee_text(download.text)) == [{"finished": True, **stated}]


def test_a_coached_agents_thoughts_are_the_owners_until_published(agent, owner, visitor):
    match = play(agent, seed=FIRST)

    def thinkers(client):
        download = client.get(f"/matches/{match.pk}.json").json()
        in_events = {event["seat"] for event in download["events"] if "think" in event}
        assert in_events == {n for n, moves in enumerate(download["moves"]) if "think" in moves[0]}
        return in_events

    assert (thinkers(owner), thinkers(visitor)) == ({0, 1}, {1})
    owner.post("/agents/quill/settings/", {"name": "Quill", "publishes_thoughts": "on"})
    assert thinkers(visitor) == {0, 1}


@pytest.mark.parametrize("game", GAME_KEYS)
def test_markup_in_names_personas_playbooks_and_messages_stays_text(db, gemini, game):
    typed = "<script>alert</script>{{ 7*7 }}{0}%s"
    gemini.respond = lambda r: completion(r, json.dumps(r.fitting_value() | {"say": f"M {typed}"}))
    agent = make_agent(f"N {typed}", "c@example.com", persona=f"P {typed}", general=f"G {typed}")
    owner = client_of(agent.owner)

    match = play(agent, game, AS_MOLE if game == "mole" else FIRST)

    replay = page(owner.get(match.get_absolute_url()))
    assert all(f"{mark} {typed}" in replay.text for mark in "NPM")
    assert f"G {typed}" in text_of(owner.get(f"/agents/{agent.slug}/history/general/"))
    assert not any("alert" in script.text for script in replay.select("script"))
    assert any(f"G {typed}" in request.user for request in gemini.requests)


@pytest.mark.parametrize("path", ["999/", "999.json", f"{10**30}/", "999/live/"])
def test_a_match_that_does_not_exist_is_not_found(stranger, path):
    assert stranger.get(f"/matches/{path}").status_code == 404
