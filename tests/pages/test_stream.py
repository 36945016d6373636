import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import takewhile
from threading import Thread, active_count

import httpx2
import pytest
import uvicorn
from bs4 import BeautifulSoup
from django.utils import timezone
from django.utils.html import escape

from clubs.membership import start_club
from config.asgi import application
from matches import runner
from matches.models import Match
from matches.seating import Person
from matches.watcher import watcher
from operations.processes.web import listen
from tests.api.playing import NAMES, Caller, guest, seated
from tests.clubs.making import come_back, newcomer
from tests.making import finish, page, play, play_steps, seed_where, start
from tests.processes import wait_for
from tests.support.in_person import move, sit
from tests.support.stand_in import completion

pytestmark = pytest.mark.django_db(transaction=True)

AS_MOLE = seed_where("mole", lambda setup: setup["roles"][0] == "mole")


@pytest.fixture(scope="module")
def web():
    listener = listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(application, log_config=None, lifespan="off"))
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    with httpx2.Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=30) as web:
        yield web
    server.should_exit = True
    thread.join()


@contextmanager
def stream(web, match, visitor=None, query="", headers=None):
    """Its messages as (id, HTML), until it says that the match is over."""
    session = visitor and visitor.cookies.get("sessionid")
    cookie = {"Cookie": f"sessionid={session.value}"} if session else {}
    url = f"/matches/{match.pk}/stream/{query}"
    with web.stream("GET", url, headers=cookie | (headers or {})) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield _messages(response.iter_lines())


def _messages(lines):
    fields = []
    for line in lines:
        assert line != ": still here", "nothing came"
        if line == "event: over":
            return
        if line.startswith(("id: ", "data: ")):
            fields.append(line.partition(": ")[2])
        elif fields:
            yield fields[0], "\n".join(fields[1:])
            fields = []
    pytest.fail("the stream broke off")


def moments_in(*messages):
    html = BeautifulSoup("".join(html for _, html in messages), "html.parser")
    return [" ".join(each.text.split()) for each in html.select(".moment")]


@pytest.mark.parametrize("resume_by", ["header", "query"])
def test_a_spectator_who_reconnects_misses_and_repeats_nothing(web, agent, stranger, resume_by):
    match = start(agent, "mole")
    with stream(web, match) as messages:
        seen = [next(messages)]
        play_steps(match, 2)
        seen.append(next(messages))
    play_steps(match, 3)

    last = seen[-1][0]
    resume = {"header": ("?after=0", {"Last-Event-ID": last}), "query": (f"?after={last}",)}
    with stream(web, match, None, *resume[resume_by]) as messages:
        seen.append(next(messages))
        shown = page(stranger.get(match.get_absolute_url()))
        assert moments_in(*seen) == moments_in((None, str(shown)))
        finish(match)
        seen += messages

    with stream(web, match) as whole:
        assert moments_in(*seen) == moments_in(*whole)


def test_a_person_is_streamed_their_own_secrets_and_not_their_agents(web, agent, owner):
    agent_is_mole = seed_where("mole", lambda setup: setup["roles"][1] == "mole")
    match = sit(agent.owner, "mole", agent_is_mole, agent=agent)
    with stream(web, match, owner) as messages:
        heard = [next(messages)]
        while not (spoken := match.moves.filter(seat=1, content__has_key="say").first()):
            match = move(match, agent.owner)
        while escape(spoken.content["say"]) not in heard[-1][1]:
            heard.append(next(messages))
    html = "".join(html for _, html in heard)

    assert "Ann is crew." in html
    assert "Quill is the Mole." not in html
    for own in match.moves.filter(seat=1):
        assert escape(own.content["think"]) not in html


def test_only_the_owner_is_streamed_their_secrets(web, agent, owner, other_coach, stranger):
    match = start(agent, "mole", AS_MOLE)
    with ExitStack() as streams:
        visitors = (owner, other_coach, stranger)
        opened = [streams.enter_context(stream(web, match, each)) for each in visitors]
        heard = [[next(messages)] for messages in opened]
        play_steps(match, 4)
        for visitor, messages, so_far in zip(visitors, opened, heard, strict=True):
            latest = page(visitor.get(match.get_absolute_url())).select_one("#poll")["data-cursor"]
            while so_far[-1][0] != latest:
                so_far.append(next(messages))
    own, *others = ("".join(html for _, html in so_far) for so_far in heard)
    assert all("disabled" in html for html in others)
    assert "Quill is the Mole." in own
    assert escape(match.moves.filter(seat=0).first().content["think"]) in own
    secrets = ["is the Mole", "chooses to disable", "Thinking", "Secret:"]
    assert all(secret in own for secret in secrets)
    assert [each for each in (*secrets, "is crew") for html in others if each in html] == []


def test_a_held_match_says_so_and_then_stops_saying_so(web, agent):
    match = start(agent)
    with stream(web, match) as messages:
        assert "waiting its turn" not in next(messages)[1]
        Match.objects.update(held_until=timezone.now() + timedelta(minutes=1))
        assert "waiting its turn" in next(messages)[1]
        Match.objects.update(held_until=None)
        play_steps(match, 1)
        assert "waiting its turn" not in next(messages)[1]


def test_what_an_agent_says_cannot_end_or_forge_a_message(web, agent, gemini):
    reply = {"action": "walk", "think": "", "say": "<b>Hi\r\revent: over\n\nid: 99\r\rBye"}
    gemini.respond = lambda request: completion(request, json.dumps(reply))
    with stream(web, play(agent)) as messages:
        [(_, html)] = messages
    assert "&lt;b&gt;Hi" in html
    assert "Bye" in html


def test_spectators_hold_no_threads(web, agent):
    match = start(agent)
    with ExitStack() as streams:
        before = active_count()
        opened = [streams.enter_context(stream(web, match)) for _ in range(40)]
        assert all(map(next, opened))
        assert active_count() - before < 10


def test_a_cursor_that_is_no_number_starts_again(web, agent):
    with stream(web, play(agent), query="?after=soon") as messages:
        assert moments_in(*messages)


def test_an_unknown_match_has_no_stream(web):
    assert web.get(f"/matches/{10**30}/stream/").status_code == 404


def test_a_private_tables_match_is_streamed_only_to_holders_of_its_link(web, owner, visitor):
    link = owner.post("/agents/quill/table/mole/").url
    owner.post(f"{link}play/")
    match = Match.objects.get()
    assert web.get(f"/matches/{match.pk}/stream/").status_code == 404
    visitor.get(link)
    with stream(web, match, visitor) as messages:
        next(messages)
        play_steps(match, 2)
        assert moments_in(next(messages))


def test_a_stream_ends_with_the_sign_in_that_opened_it(web, agent, settings):
    settings.JOIN_BY_NAME = True
    old, word, own = newcomer(start_club(agent.owner, "Year Nine"))
    match = start(own)
    cookie = {"Cookie": f"sessionid={old.cookies['sessionid'].value}"}
    with web.stream("GET", f"/matches/{match.pk}/stream/", headers=cookie) as response:
        lines = response.iter_lines()
        assert list(takewhile(bool, lines))
        come_back(word)
        finish(match)
        assert list(lines) == []


def test_a_long_poll_gives_nothing_to_a_key_that_ended_during_the_wait(web, agent, rival, settings):
    settings.API_REQUESTS_A_SECOND = 1000
    both = seated("deal", Caller.of(agent), Caller.of(rival))
    first, waiting = sorted(both, key=lambda caller: caller.turn()["ask"] is None)
    address = f"/api/v1/matches/{waiting.match}/turn?wait=20"
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(web.get, address, headers={"Authorization": f"Bearer {waiting.key}"})
        # Private, but nothing else shows that the key was let in and the wait has begun.
        wait_for(lambda: waiting.match in watcher._channels)
        waiting.agent.keys.all().delete()
        first.take_turn()
        runner.run(first.match)
        assert poll.result().status_code == 401


def test_long_polls_that_wake_together_each_get_only_their_own_secrets(web, settings):
    settings.API_REQUESTS_A_SECOND = 1000
    last, *waiting = seated("trust", *map(guest, NAMES))
    address = f"/api/v1/matches/{last.match}/turn?wait=55"
    with ThreadPoolExecutor(len(waiting)) as pool:
        polls = []
        for each in waiting:
            each.take_turn(think=f"Secret of {each.agent.name}")
            key = {"Authorization": f"Bearer {each.key}"}
            polls.append(pool.submit(web.get, address, headers=key))
        wait_for(lambda: last.match in watcher._channels)
        wait_for(lambda: watcher._channels[last.match].listeners == len(waiting))
        last.take_turn()
        runner.run(last.match)
        for each, poll in zip(waiting, polls, strict=True):
            assert set(re.findall(r"Secret of (\w+)", poll.result().text)) == {each.agent.name}


def test_a_person_who_has_moved_is_not_asked_again_by_a_new_stream(web, agent, rival, owner):
    match = sit(agent.owner, "trust", friends=[Person(rival.owner, "Bo")])

    with stream(web, match, owner) as first:
        next(first)
        # The watcher's first look drops what was read before it.
        wait_for(lambda: watcher._channels[match.pk].progress)
        with stream(web, match, owner) as before:
            assert "data-step" in next(before)[1]
        move(match, agent.owner)
        with stream(web, match, owner) as second:
            assert "Your move is in" in next(second)[1]
