"""The routes in front of Django answer as Django's own do, and share only what is current."""

import asyncio
import json

import httpx2
import pytest

from config.asgi import application
from matches import runner
from matches.models import Match, StoredMove
from matches.outside import MatchSnapshot
from matches.redacting import hide_message
from referee.events import WITHHELD
from tests.api.playing import NAMES, Caller, guest, ok, seated, stored
from tests.api.test_bad_input import BAD_BODIES, HUGE, WALK


def served(caller, path, body=None, method="POST"):
    async def ask():
        transport = httpx2.ASGITransport(application)
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
            headers = {"Authorization": f"Bearer {caller.key}"}
            return await client.request(method, path, content=body, headers=headers)

    return asyncio.run(ask())


def encoded(step, move):
    return json.dumps({"step": step, "move": move}).encode()


@pytest.mark.django_db(transaction=True)
def test_a_move_is_refused_in_the_same_words_by_either_route(pair):
    due, other = pair
    moves, walk = f"/api/v1/matches/{due.match}/moves", encoded(1, WALK)
    cases = [
        *((due, moves, body, "POST") for body in BAD_BODIES),
        *((due, moves, encoded(step, WALK), "POST") for step in ("1", True, 0, 2, HUGE)),
        *((due, f"/api/v1/matches/{each}/moves", walk, "POST") for each in (0, 2**63 - 1, HUGE)),
        *((each, moves, walk, "POST") for each in (other, guest("Pipit"), Caller("am_wrong"))),
        (Caller("am_wrong"), moves, b"[]", "POST"),
        (due, moves, encoded(1, {"action": "fly"}), "POST"),
        (due, moves, encoded(1, WALK | {"say": "\0"}), "POST"),
        (due, moves, walk.ljust(64 * 1024 + 1), "POST"),
        (due, moves, walk, "PUT"),
    ]
    before = stored()
    for caller, *request in cases:
        short, long = served(caller, *request), caller.send(*request)
        assert 400 <= short.status_code < 500
        assert (short.status_code, short.json()) == (long.status_code, long.json())
    assert stored() == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_move_is_stored_once_however_often_it_is_sent(pair, is_chunked):
    async def chunks():
        yield encoded(1, WALK)

    for _ in range(2):
        body = chunks() if is_chunked else encoded(1, WALK)
        assert ok(served(pair[0], f"/api/v1/matches/{pair[0].match}/moves", body)) == {"step": 1}
    assert StoredMove.objects.get().content["action"] == "walk"


@pytest.fixture
def table(db):
    return seated("trust", *map(guest, NAMES))


def test_a_step_is_read_once_for_all_its_seats(table, django_assert_num_queries):
    first, second, *_ = table
    first.take_turn()

    # One for the key, and one for whose moves are in.
    with django_assert_num_queries(2):
        assert second.turn()["ask"]
    assert first.turn()["ask"] is None


def test_a_message_that_is_hidden_during_a_step_is_gone_from_the_next_reading(table):
    for caller in table:
        caller.take_turn(say="Trust me.")
    runner.run(table[0].match)

    def said():
        return [e.data["say"] for e in MatchSnapshot.of(table[0].match).events if "say" in e.data]

    assert set(said()) == {"Trust me."}
    hide_message(Match.objects.get(pk=table[0].match), 1, 0)
    assert said().count(WITHHELD) == 1


@pytest.mark.django_db(transaction=True)
def test_a_move_for_another_host_is_refused_and_not_stored(pair, settings):
    settings.ALLOWED_HOSTS = ["sideline.example"]
    reply = served(pair[0], f"/api/v1/matches/{pair[0].match}/moves", encoded(1, WALK))
    assert reply.status_code == 400
    assert not StoredMove.objects.exists()
