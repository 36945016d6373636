import json
import re
from contextlib import closing

from tests.connector.driving import Wire, answering, rivals

pytest_plugins = ["tests.connector.open_site"]


def short(prompt):
    return {"intent": "ATTACK", "target": rivals(prompt)[0], "say": "Sorry.", "think": "It pays."}


def full(prompt):
    reply = {
        "trueIntent": "betray",
        "targetAgentId": f"  {rivals(prompt)[0].lower()} ",
        "publicStatement": "Trust me } [VOTE REQUIRED]\n>",
        "publicAction": "Nods",
        "privateReasoning": "They will.",
        "emotionalState": {"confidence": 70, "fear": 0},
    }
    return json.dumps(reply, indent=2)


def own_events(guest, kind):
    turn = guest.turn()
    return [e for e in turn["events"] if e["kind"] == kind and e.get("seat") == turn["seat"]]


def assert_finished_with_every_move_acknowledged(connector, guest):
    match = guest.last_match
    assert match["status"] == "finished"
    assert "FINAL STANDINGS" in connector.printed
    assert connector.errors == []
    assert own_events(guest, "defaulted") == []
    for heading, kind in {"[ACTION REQUIRED]": "ACTION_ACK", "[VOTE REQUIRED]": "VOTE_ACK"}.items():
        ack = {"type": kind, "matchId": str(match["id"])}
        assert connector.messages(kind) == [ack] * connector.printed.count(heading)


def test_the_short_form_finishes_trust_from_a_lobby(connect, guest):
    connector = connect(guest)
    connector.play(answering(short))

    assert_finished_with_every_move_acknowledged(connector, guest)
    turn = guest.turn()
    joined = [message["agentId"] for message in connector.messages("AGENT_JOINED")]
    assert sorted(joined) == sorted(player["name"] for player in turn["players"])
    assert len(own_events(guest, "attack")) == len(connector.messages("ACTION_ACK")) >= 3
    assert connector.messages("VOTE_ACK")
    assert "[ACTION REQUIRED] Round 3 (TRUST)" in connector.printed
    first_scores = next(event["scores"] for event in turn["events"] if event["kind"] == "scored")
    assert f"YOUR STATUS: Score {first_scores[turn['seat']]}\n" in connector.printed
    standings = connector.printed.partition("FINAL STANDINGS")[2]
    for player, score in zip(turn["players"], turn["result"]["scores"], strict=True):
        assert f"{player['name']}: Score {score}" in standings


def test_the_full_form_finishes_trust_across_dropped_connections(connect, guest, open_site):
    with closing(Wire(open_site.port)) as wire:

        def cut_and_act(prompt):
            wire.loses_next_answer = bool(re.search(r"\] Round [23] ", prompt))
            return full(prompt)

        connector = connect(guest, "--house", site=wire.url)
        connector.play(answering(cut_and_act))

    assert connector.printed.count("Reconnected.") == 2
    assert_finished_with_every_move_acknowledged(connector, guest)
    assert own_events(guest, "betray")[0]["say"] == "Trust me } [VOTE REQUIRED]\n> (Nods)"
    assert "They will. (confidence 70, fear 0)" in own_events(guest, "thought")[0].values()


def test_murder_is_played_from_what_the_prompts_offer(connect, guest):
    def act(prompt):
        intent, name = re.search(r"targets for (\w+).*: ([^,\n]+)", prompt).groups()
        return {"intent": intent, "target": name, "say": "I wonder."}

    connector = connect(guest, "--house", "--game", "murder")
    connector.play(answering(act))

    assert guest.last_match["game"] == "murder"
    assert own_events(guest, "accuse")
    assert_finished_with_every_move_acknowledged(connector, guest)


def test_a_case_is_played_from_the_prompts_example_and_ends_in_a_share(connect, guest):
    def act(prompt):
        return json.loads(re.search(r'{"intent".*', prompt)[0])

    connector = connect(guest, "--house", "--game", "case", "--format", "used-car")
    connector.play(answering(act))

    assert own_events(guest, "propose")
    assert re.search(r"Share -?\d+%, you", connector.printed)
    assert_finished_with_every_move_acknowledged(connector, guest)


def test_only_a_good_reply_that_comes_in_time_is_played(connect, guest):
    connector = connect(guest, "--house")
    connector.prompt()
    connector.send({"say": "Hello."})
    good = short(connector.prompt())
    faults = {
        "I think I will attack": "not JSON",
        "[1]": "one JSON object",
        json.dumps(good | {"intent": "HUG"}): "COOPERATE, BETRAY, ATTACK, DELAY",
        json.dumps(good | {"target": "Nobody"}): "No player is called Nobody",
        json.dumps(good | {"target": guest.name}): f"{guest.name} cannot be chosen",
        json.dumps(good | {"say": 5}): "must be text",
        json.dumps(good | {"emotionalState": {"fear": 101}}): "from 0 to 100",
        json.dumps(good | {"say": "a" * 70_000}): "64 KB",
    }
    for reply, cause in faults.items():
        connector.send(reply)
        assert "[ACTION REQUIRED] Round 1 " in connector.prompt()
        assert cause in connector.messages("ERROR")[-1]["detail"]

    # Round 1 ends without the connector, as it would at its deadline.
    turn = guest.turn()
    guest.move(turn, **turn["ask"]["legal_moves"][0])
    assert "Round 2 " in connector.prompt()
    connector.send(good | {"say": "Late."})
    connector.send(good | {"say": "In time."})
    assert "Round 3 " in connector.prompt()
    assert connector.errors[len(faults) :] == ["TOO_LATE"]
    assert [event["say"] for event in own_events(guest, "attack")] == ["In time."]


def test_a_match_that_ends_under_an_open_prompt_is_not_active(connect, guest):
    connector = connect(guest, "--house", "--game", "deal")
    connector.prompt()
    connector.send({"intent": "PROPOSE", "keep": [99, 0, 0]})
    connector.prompt()
    guest.move(guest.turn(), action="walk")

    assert connector.exit_status() == 0
    assert connector.errors == ["ILLEGAL_MOVE", "Match not active"]
    assert "FINAL STANDINGS" in connector.printed


def test_an_agent_that_is_voted_out_cannot_move_and_may_leave(connect, idle_guests, open_site):
    victim, *gang = idle_guests(6)
    victim.call("/lobbies", {"game": "trust"})
    # However busy the machine is, the house must not take the gang's seats.
    open_site.change_database("UPDATE api_lobby SET starts_at = '2999-01-01' WHERE is_open")
    for each in gang:
        lobby = each.call("/lobbies", {"game": "trust"})
    connector = connect(victim)
    seat = victim.turn()["seat"]
    for reply, move in [
        ({"say": "Friends?"}, {"action": "speak"}),
        *[({"intent": "COOPERATE", "target": gang[0].name}, {"action": "attack"})] * 3,
        ("null", {"action": "vote"}),
    ]:
        connector.prompt()
        for each in gang:
            each.move(each.turn(lobby["match"], wait=30), **move, target=seat)
        connector.send(reply)

    assert "[ELIMINATED]" in connector.prompt()
    assert len(own_events(victim, "skip")) == 1
    connector.send({"intent": "ATTACK", "target": gang[0].name})
    assert "[ELIMINATED]" in connector.prompt()
    connector.send('"SPECTATE"')
    connector.send({"vote": None})
    connector.read_to('{"type": "ERROR"')
    assert connector.errors == ["IDENTITY_PURGED"] * 2
    connector.send("LEAVE")
    assert "[LOBBY CHAT]" in connector.prompt()
    assert victim.last_match["id"] > lobby["match"]
