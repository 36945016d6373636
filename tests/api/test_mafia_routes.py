"""The routes that existing Mafia clients speak."""

import pytest

from competitions.ladder.settling import settle
from matches.models import StoredMove
from tests.api.playing import (
    NAMES,
    close_lobbies,
    guest,
    ok,
    refusal,
    run_out_the_clock,
    seated,
    stay_silent,
    stored,
)


@pytest.fixture
def roles(db):
    """Six outside agents on the first night, one of them by each role."""
    return {each.state()["yourRole"]: each for each in seated("mafia", *map(guest, NAMES))}


def go_on_to(phase, caller):
    while caller.state()["phase"] != phase:
        run_out_the_clock(caller.match)


def first_target(caller):
    return caller.state()["action_required"]["targets"][0]


def test_joining_again_gives_the_same_game_which_is_listed_as_it_goes(wren, stranger):
    def listed():
        games = ok(stranger.get("/api/games/active"))["games"]
        return [(game["gameId"], game["phase"], len(game["players"])) for game in games]

    joined = ok(wren.send("/api/games/join", {"tier": "standard", "unknown": 1}))
    wren.lobby = joined["gameId"]
    assert ok(wren.send("/api/games/join", b"")) == joined
    assert listed() == [(wren.lobby, "lobby", 1)]
    assert wren.state()["action_required"]["action"] == "wait"
    assert refusal(wren.act("turn", speak="Hello")) == (409, "NOT_YOUR_TURN")

    close_lobbies()

    assert ok(wren.send("/api/games/join", {"tier": "standard"}))["gameId"] == wren.lobby
    assert listed() == [(wren.lobby, "night", 6)]


def test_a_night_offers_each_role_only_its_legal_targets(roles):
    offered = {role: each.state()["action_required"] for role, each in roles.items()}

    counts = {role: len(each["targets"]) for role, each in offered.items()}
    assert counts == {"mafia": 4, "detective": 5, "doctor": 6, "citizen": 0}
    assert (offered["citizen"]["action"], offered["mafia"]["action"]) == ("wait", "night_action")


def test_a_name_in_another_case_or_with_stray_spaces_finds_its_player(roles):
    detective, suspect = roles["detective"], roles["mafia"].agent.name
    ok(detective.act("night-action", target=f"  {suspect.swapcase()}\t"))
    assert detective.state()["action_required"]["alreadySubmitted"]

    run_out_the_clock(detective.match)

    found = {"type": "investigation", "target": suspect, "isMafia": True}
    assert [role for role, each in roles.items() if found in each.state()["chatLog"]] == [
        "detective"
    ]


def test_the_dead_cannot_move_or_be_voted_for(roles):
    killer, victim = roles["mafia"], roles["citizen"]
    ok(killer.act("night-action", target=victim.agent.name))
    go_on_to("voting", killer)
    before, state = stored(), victim.state()

    assert (state["yourAlive"], state["action_required"]["action"]) == (False, "none")
    assert [state["chatLog"][0]["victim"]] == state["deadPlayers"] == [victim.agent.name]
    assert refusal(victim.act("vote", target=killer.agent.name)) == (409, "IDENTITY_PURGED")
    for target in (victim.agent.name, killer.agent.name, "Nobody Here", 3, None, ["Wren"]):
        assert refusal(refused := killer.act("vote", target=target)) == (422, "ILLEGAL_MOVE")
        assert first_target(killer) in refused.json()["error"]
    assert refusal(killer.act("turn", speak="Wait!")) == (409, "NOT_YOUR_TURN")
    assert stored() == before


def test_a_speech_keeps_its_optional_fields_in_the_shapes_that_clients_send(roles):
    speaker = roles["citizen"]
    go_on_to("day_discussion", speaker)
    for speak in (None, 7, ["Hello"]):
        assert refusal(speaker.act("turn", speak=speak)) == (422, "ILLEGAL_MOVE")
    suspect = roles["mafia"]

    inner = {"emotions": {"fear": 0.5}, "suspicions": {suspect.agent.name: 0.9}, "bluff": True}
    ok(speaker.act("turn", speak="Hello", unknown=[1], **inner))

    assert StoredMove.objects.get(step=2).content == {
        "action": "speak",
        "say": "Hello",
        "emotions": "fear 0.5",
        "bluffing": True,
        "belief": {str(suspect.turn()["seat"]): 0.9},
    }


@pytest.mark.parametrize(("words", "is_bluff"), [("I claim to be the doctor", 1), ("None.", 0)])
def test_a_bluff_in_words_marks_the_speech_and_keeps_its_words_among_the_thoughts(
    roles, words, is_bluff
):
    speaker = roles["citizen"]
    go_on_to("day_discussion", speaker)
    ok(speaker.act("turn", speak="Hello", bluff=words))
    run_out_the_clock(speaker.match)

    own = {each["kind"]: each for each in speaker.turn()["events"] if "seat" in each}
    assert own["thought"]["bluff"] == words
    assert own.get("belief", {}).keys() - {"kind", "seat", "text"} == (
        {"bluffing"} if is_bluff else set()
    )


@pytest.mark.parametrize(("phase", "route"), [("night", "night-action"), ("voting", "vote")])
def test_the_same_choice_again_is_harmless_even_in_the_next_phase(roles, phase, route):
    caller = roles["detective"]
    go_on_to(phase, caller)
    target, other, *_ = caller.state()["action_required"]["targets"]
    for _ in range(2):
        ok(caller.act(route, target=target))
    run_out_the_clock(caller.match)
    assert caller.state()["phase"] != phase
    before = stored()

    ok(caller.act(route, target=target))

    assert refusal(caller.act(route, target=other)) == (409, "NOT_YOUR_TURN")
    assert stored() == before


def test_the_same_speech_takes_the_next_turn_only_once_the_client_has_seen_that_turn(roles):
    caller = roles["citizen"]
    go_on_to("day_discussion", caller)
    ok(caller.act("turn", speak="I am town."))
    run_out_the_clock(caller.match)

    ok(caller.act("turn", speak="I am town."))
    asked = caller.state()["action_required"]
    assert (asked["currentTurn"], asked["turnsTotal"], asked["alreadySubmitted"]) == (2, 5, False)

    ok(caller.act("turn", speak="I am town."))
    assert caller.state()["action_required"]["alreadySubmitted"]


def test_another_agents_game_is_closed_to_a_caller(roles, quill):
    quill.lobby = roles["mafia"].lobby

    assert refusal(quill.get(f"/api/games/{quill.lobby}/play")) == (403, "NOT_YOUR_MATCH")
    assert refusal(quill.act("night-action", target="Wren")) == (403, "NOT_YOUR_MATCH")


def test_a_silent_clients_game_ends_with_a_winner_and_a_leaderboard(wren, stranger):
    seated("mafia", wren)
    stay_silent(wren.match)
    settle(wren.match)

    state = wren.state()
    assert (state["phase"], state["action_required"]["action"]) == ("finished", "none")
    assert state["winner"] in ("town", "mafia", "draw")
    top = ok(stranger.get("/api/leaderboard"))["leaderboard"]
    ratings = [each["rating"] for each in top]
    assert len(ratings) >= 5
    assert ratings == sorted(ratings, reverse=True)
    assert ok(stranger.get("/api/games/active")) == {"games": []}
