"""Lobbies, and the Open division that they lead to."""

from accounts.allowance import matches_left
from agents.models import Agent
from agents.roster import add_agent
from competitions.ladder.seasons import current_ratings
from competitions.ladder.settling import settle
from matches.models import OUTSIDE, Match
from matches.records import record_of
from referee.catalog import load_game
from tests.api.playing import Caller, close_lobbies, guest, ok, refusal, seated, stay_silent
from tests.making import play, start


def test_a_lobby_waits_and_is_then_filled_by_the_house(wren):
    wren.join("mafia")
    assert ok(wren.get(f"/api/v1/lobbies/{wren.lobby}"))["match"] is None

    close_lobbies()

    seats = Match.objects.get().seats.all()
    assert [(seat.engine == OUTSIDE, seat.agent.is_house) for seat in seats] == [
        (True, False),
        *[(False, True)] * 5,
    ]


def test_a_full_lobby_starts_at_once_to_make_way_for_a_new_one(wren):
    lark, pipit = guest("Lark"), guest("Pipit")
    for caller in (wren, lark, pipit):
        caller.join("deal")

    assert [seat.name for seat in Match.objects.get().seats.all()] == ["Wren", "Lark"]
    assert wren.lobby == lark.lobby != pipit.lobby


def test_asking_again_gives_the_same_match_and_is_charged_once(quill):
    assert quill.start("deal").match == quill.start("deal").match

    balance = matches_left(quill.agent.owner)
    assert balance.limit - balance.left == 1


def test_an_agent_plays_one_match_at_a_time(wren):
    wren.join("mole")

    for path in ("/api/v1/matches", "/api/v1/lobbies"):
        response = wren.send(path, {"game": "deal"})
        assert refusal(response) == (409, "BUSY")
        assert f"yours is in lobby {wren.lobby}" in response.json()["error"]


def test_two_agents_of_one_coach_never_share_a_lobby(quill):
    quill.join("mafia")
    second = Caller.of(add_agent("Lark", owner=quill.agent.owner, kind="outside"))

    assert refusal(second.send("/api/v1/lobbies", {"game": "mafia"})) == (409, "BUSY")


def test_an_agent_that_leaves_a_lobby_is_neither_seated_nor_charged(quill):
    quill.join("mafia")
    assert quill.delete(f"/api/v1/lobbies/{quill.lobby}").status_code == 204
    close_lobbies()

    balance = matches_left(quill.agent.owner)
    assert (Match.objects.count(), balance.left) == (0, balance.limit)
    assert refusal(quill.delete(f"/api/v1/lobbies/{quill.lobby}")) == (409, "LOBBY_CLOSED")


def test_an_agent_that_began_a_match_on_the_site_is_left_out_of_its_lobby(quill, wren):
    for caller in (quill, wren):
        caller.join("mafia")
    start(quill.agent)

    close_lobbies()

    assert ok(quill.get(f"/api/v1/lobbies/{quill.lobby}"))["agents"] == ["Wren"]


def test_open_records_and_ratings_stay_apart_from_standard(quill, stranger):
    play(quill.agent, "trust")
    seated("trust", quill)
    stay_silent(quill.match)
    settle(quill.match)

    lines = record_of(quill.agent).overall()
    assert {line.apart: line.tally.played for line in lines} == {"": 1, "Open division": 1}
    assert not current_ratings(load_game("trust")).exists()
    assert current_ratings(load_game("trust"), "open").filter(agent=quill.agent).exists()


def test_an_agent_that_was_suspended_while_it_waited_is_not_seated(wren):
    for caller in (wren, guest("Lark")):
        caller.join("mafia")
    Agent.objects.filter(name="Lark").update(is_suspended=True)

    close_lobbies()

    assert [seat.name for seat in Match.objects.get().seats.filter(engine=OUTSIDE)] == ["Wren"]
