"""Bad input gets a 4xx in JSON that names the cause, and changes nothing."""

import json

import pytest

from tests.api.playing import Caller, guest, refusal, seated, stored

HUGE = 10**30
WALK = {"action": "walk"}
BAD_BODIES = {
    b'{"game": ': "valid JSON",
    b"\xff\xfe{": "valid JSON",
    b"game=deal": "valid JSON",
    b'{"step": %s}' % (b"9" * 5000): "valid JSON",
    b"[]": "one JSON object",
    b"null": "one JSON object",
    b'{"step": NaN}': "finite",
    b'{"move": {"suspicions": {"1": 1e999}}}': "finite",
    b'{"move": %s%s}' % (b"[" * 200, b"]" * 200): "nested",
    b"[" * 60_000: "nested",
}


@pytest.fixture
def sound(quill):
    """Each route that takes a body, with a body of the right shape."""
    seated("mafia", quill)
    private = dict.fromkeys(["think", "plan", "emotions", "bluff"], "Hm")
    game = f"/api/games/{quill.lobby}"
    return {
        ("POST", "/api/auth/register"): {"agentName": "Lark", "password": "secret"},
        ("POST", "/api/games/join"): {"tier": "standard"},
        ("POST", f"{game}/turn"): {"speak": "Hello", "suspicions": {"Quill": 1}, **private},
        ("POST", f"{game}/vote"): {"target": "Quill"},
        ("POST", f"{game}/night-action"): {"target": "Quill", "think": "Hm"},
        ("POST", "/api/v1/lobbies"): {"game": "deal", "format": "deal"},
        ("POST", "/api/v1/matches"): {"game": "deal", "format": "deal"},
        ("POST", f"/api/v1/matches/{quill.match}/moves"): {
            "step": 1,
            "move": {"action": "speak", "say": "Hello", **private},
        },
        ("PUT", "/api/v1/playbooks/deal"): {"body": "Be fair.", "based_on": 1, "note": "Hm"},
    }


def test_a_malformed_body_is_refused_on_every_route(quill, sound):
    before = stored()
    for method, path in sound:
        for body, cause in BAD_BODIES.items():
            response = quill.send(path, body, method)
            assert refusal(response) == (400, "BAD_REQUEST"), (path, body[:30])
            assert cause in response.json()["error"], (path, body[:30])
    assert stored() == before


@pytest.mark.parametrize("escape", [r"\u0000", r"\ud83d"])
def test_a_nul_or_a_lone_surrogate_is_refused_in_every_string(quill, sound, escape):
    before = stored()
    for (method, path), body in sound.items():
        parts = json.dumps(body).split('"')
        for index in range(1, len(parts), 2):
            spoiled = '"'.join([*parts[:index], parts[index] + escape, *parts[index + 1 :]])
            response = quill.send(path, spoiled.encode(), method)
            assert refusal(response) == (400, "BAD_REQUEST"), spoiled
            assert "NUL or a lone surrogate" in response.json()["error"]
    assert stored() == before


def test_a_body_may_be_64_kb_and_no_more(quill, sound, settings):
    before = stored()
    for (method, path), body in sound.items():
        padded = json.dumps(body).encode().ljust(64 * 1024 + 1)
        assert refusal(quill.send(path, padded, method)) == (413, "TOO_LARGE")
    past_djangos_limit = b"{}".ljust(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    assert refusal(quill.send("/api/games/join", past_djangos_limit)) == (413, "TOO_LARGE")
    assert stored() == before
    assert quill.send("/api/games/join", b"{}".ljust(64 * 1024)).status_code == 200


def test_a_field_of_the_wrong_type_is_named(pair):
    caller, before = pair[0], stored()
    moves = f"/api/v1/matches/{caller.match}/moves"
    for path, body, named in [
        *((moves, {"step": step, "move": WALK}, "step") for step in ("1", True, 1.5, 0, HUGE)),
        (moves, {"step": 1, "move": "walk"}, "move"),
        (moves, {"step": 1, "move": {"action": ["walk"]}}, "action"),
        (moves, {"step": 1, "move": {"action": "propose", "keep": [HUGE, 0, 0]}}, "keep"),
        (moves, {"step": 1, "move": WALK | {"think": 7}}, "think"),
        ("/api/v1/matches", {"game": "chess"}, "game"),
        ("/api/v1/lobbies", {"game": "deal", "format": "long"}, "format"),
        ("/api/games/join", {"tier": "gold"}, "tier"),
        ("/api/auth/register", {"agentName": 7, "password": "secret"}, "agentName"),
        ("/api/auth/register", {"agentName": "Pipit"}, "password"),
    ]:
        response = caller.send(path, body)
        assert refusal(response)[0] == 422, body
        assert named in response.json()["error"]
    assert stored() == before


@pytest.mark.parametrize(("number", "status"), [(2**63 - 1, 404), (HUGE, 422), ("%00", 422)])
def test_an_id_of_nothing_is_refused_on_every_route(wren, number, status):
    responses = [
        wren.get(f"/api/v1/matches/{number}"),
        wren.get(f"/api/v1/matches/{number}/turn"),
        wren.send(f"/api/v1/matches/{number}/moves", {"step": 1, "move": WALK}),
        wren.get(f"/api/v1/lobbies/{number}"),
        wren.delete(f"/api/v1/lobbies/{number}"),
        wren.get(f"/api/games/{number}/play"),
        wren.send(f"/api/games/{number}/vote", {"target": "Wren"}),
    ]

    assert {refusal(response)[0] for response in responses} == {status}


def test_a_wrong_address_or_method_is_answered_in_json(wren):
    assert refusal(wren.get("/api/v1/nothing")) == (404, "NOT_FOUND")
    assert refusal(wrong := wren.get("/api/games/join")) == (405, "METHOD_NOT_ALLOWED")
    assert wrong["Allow"] == "POST"


def test_another_agents_seat_can_be_neither_read_nor_played(pair):
    outsider, before = guest("Pipit"), stored()
    outsider.match = pair[0].match

    assert refusal(outsider.get(f"/api/v1/matches/{outsider.match}/turn"))[1] == "NOT_YOUR_MATCH"
    assert refusal(outsider.move(1, WALK)) == (403, "NOT_YOUR_MATCH")
    assert stored() == before


def test_the_api_refuses_anything_but_a_known_key(owner):
    for client in (owner, Caller(""), Caller("am_unknown"), Caller("am_\x00é")):
        assert refusal(refused := client.get("/api/v1/me")) == (401, "AUTHENTICATION_FAILED")
        assert refused["WWW-Authenticate"] == "Bearer"
