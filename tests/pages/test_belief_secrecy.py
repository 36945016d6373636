"""A belief is its coach's secret while the match runs, and public afterwards."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from matches.access import MatchAccess, Visitor
from matches.redacting import hide_message
from matches.storage import fold, store_playthrough
from pages.live import live_update
from players.table import Playthrough
from referee.events import BELIEVED, WITHHELD
from tests.deal.talks import ACCEPT, propose
from tests.making import fast_forward, page, seed_where, start
from tests.pages.test_rights import delete_account
from tests.referee.playing import answers_to
from tests.screening import seat_in, staff_client

FIRST = seed_where("deal", lambda s: s["first"] == 0 and s["values"][0][0] == 0)
BLUFF = propose(1, 1, 1, say="I love books.", claim="books", belief="hats", think="A walnut.")
REPLY = propose(1, 1, 1, belief="books")
CSRF_TOKEN = re.compile(r'csrfmiddlewaretoken" value="\w+')


def store_step(match, moves):
    match.refresh_from_db()
    position, _ = fold(match)
    answers = answers_to(position, moves)
    store_playthrough(match, Playthrough(position, [answers], position.after(answers)))
    match.refresh_from_db()
    return match


@pytest.fixture
def match(agent, rival):
    """Running, after a bluff by the owner's agent and the other coach's reply."""
    match = seat_in(start(agent, seed=FIRST), 1, rival)
    return store_step(store_step(match, {0: BLUFF}), {1: REPLY})


def sent_to(client, coach_id, match):
    url = match.get_absolute_url()
    urls = (url, f"{url}?view=all", f"{url}?view=0", f"{url}live/?after=0", f"{url[:-1]}.json")
    pages = [CSRF_TOKEN.sub("", client.get(each).text) for each in urls]
    stream = live_update(MatchAccess.or_404(match.pk, Visitor(coach_id)), 0)
    return [*pages, stream, client.get(f"{url}card.png").content]


def beliefs_downloaded(client, match):
    events = client.get(f"/matches/{match.pk}.json").json()["events"]
    return [event["seat"] for event in events if event["kind"] == BELIEVED]


def test_nothing_sent_to_others_during_a_match_depends_on_a_belief(
    match, rival, other_coach, stranger
):
    staff = staff_client()
    readers = [(other_coach, rival.owner_id), (stranger, None), (staff, None)]
    with_the_belief = [sent_to(*reader, match) for reader in readers]

    assert match.events.filter(kind=BELIEVED, seat=0).delete()[0] == 1
    match.moves.filter(seat=0).update(content=propose(1, 1, 1, say=BLUFF["say"]))

    assert [sent_to(*reader, match) for reader in readers] == with_the_belief


def test_a_coach_downloads_only_its_own_beliefs_during_a_match(match, owner, other_coach, stranger):
    clients = (owner, other_coach, stranger)
    assert [beliefs_downloaded(client, match) for client in clients] == [[0], [1], []]


def test_beliefs_are_public_afterwards_without_the_words_about_them(match, visitor):
    store_step(match, {0: ACCEPT})
    download = visitor.get(f"/matches/{match.pk}.json")
    assert beliefs_downloaded(visitor, match) == [0, 1]
    assert download.json()["moves"][0][0]["claim"] == "books"
    assert "walnut" not in download.text + visitor.get(f"/matches/{match.pk}/?view=all").text


def test_a_download_with_beliefs_is_refereed_to_its_result(match, stranger, tmp_path):
    download = stranger.get(f"/matches/{store_step(match, {0: ACCEPT}).pk}.json")
    (file := tmp_path / "match.json").write_bytes(download.content)
    call_command("replay", file, stdout=(printed := StringIO()))
    result = {name: download.json()[name] for name in ("winners", "scores")}
    assert json.loads(printed.getvalue()) == {"finished": True, **result}


def test_a_replay_keeps_the_beliefs_of_a_coach_who_has_left(match, owner, stranger):
    store_step(match, {0: ACCEPT})
    delete_account(owner)
    assert beliefs_downloaded(stranger, match) == [0, 1]


def test_a_hidden_message_loses_its_words_and_keeps_its_claim(match, stranger):
    hide_message(store_step(match, {0: ACCEPT}), 1, 0)
    move = stranger.get(f"/matches/{match.pk}.json").json()["moves"][0][0]
    assert (move["say"], move["claim"], move["belief"]) == (WITHHELD, "books", "hats")
    assert BLUFF["say"] not in stranger.get(f"/matches/{match.pk}/?view=all").text


@pytest.fixture
def old_mafia(agent):
    """Finished, with a turn as releases without beliefs stored it."""
    match = store_step(start(agent, "mafia"), {})
    turn = {"action": "speak", "suspicions": {"1": 0.37}, "bluff": "A walnut."}
    return fast_forward(store_step(match, {0: turn}))


def test_an_old_matchs_suspicions_and_bluff_stay_private(old_mafia, visitor):
    replay = visitor.get(f"/matches/{old_mafia.pk}/?view=all")
    download = visitor.get(f"/matches/{old_mafia.pk}.json")
    assert download.json()["moves"][0].count({"action": "speak"}) == 1
    assert "walnut" not in replay.text + download.text
    assert not re.search(r"Quill on [^.]+\. Day 1: turn 1 ", page(replay).text)


def test_an_old_matchs_suspicions_are_still_charted_for_its_coach(old_mafia, owner):
    replay = page(owner.get(old_mafia.get_absolute_url()))
    assert re.search(r"Quill on [^.]+\. Day 1: turn 1 37%", replay.text)
    assert "Bluff: A walnut." in replay.text
