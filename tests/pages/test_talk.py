"""Bluffs and beliefs on a match's page, and the talk with which its review opens."""

from functools import partial

import pytest

from deal import GAME
from matches.lineups import Lineup
from matches.models import Seat
from matches.seating import house_agents
from matches.start import start_lineup
from playbooks.versions import save_texts
from tests.making import fast_forward, page, play
from tests.stored_deals import BELIEVES, LIE, SEEN_THROUGH, WORKS, stored_deal
from tests.support.talk import BLUFF, HAGGLING


@pytest.fixture
def played(agent, rival):
    return partial(stored_deal, agent, rival)


def replay(client, match, **query):
    return page(client.get(match.get_absolute_url(), query))


def asides(shown):
    return [" ".join(each.text.split()) for each in shown.select("#log .truth, #log .aside")]


@pytest.mark.parametrize("reader", ["owner", "other_coach", "stranger"])
def test_a_review_opens_with_the_bluff_that_worked_and_links_its_move(played, reader, request):
    shown = replay(request.getfixturevalue(reader), played(*WORKS))
    told = shown.select_one("#review .verdict")
    assert told.text.startswith("Quill pretended to want the book")
    assert "Turning point" in shown.select_one(told.a["href"]).text
    assert len(shown.select(".turning")) == 1


def test_a_coach_who_asks_for_a_bluff_reads_first_that_pip_fell_for_it(agent, owner):
    save_texts(agent, {"deal": f"{HAGGLING}\n{BLUFF}"})
    pip, headlines = {1: house_agents()["Pip"]}, []
    for seed in range(6):
        lineup = Lineup(GAME.opening(seed), others=pip)
        match = fast_forward(start_lineup(agent, GAME, lambda lineup=lineup: lineup))
        headlines += replay(owner, match).select("#review .verdict")
    assert any("Quill pretended" in each.text for each in headlines)


def test_a_message_that_staff_hid_is_not_quoted(played, stranger):
    match = played(*WORKS)
    Seat.objects.filter(match=match, number=0).update(hidden_steps=[1])
    assert "that book" not in replay(stranger, match, view="all").text


def test_a_seats_view_marks_only_its_own_mind(played, stranger):
    match = played(*WORKS)
    bluff = ["Truth The book is worth 0 to Quill."]
    belief = ["Now thinks Quill wants the book most."]
    both = [*bluff, "Believes the bluff that Quill wants the book."]
    views = {"public": [], "0": bluff, "1": belief, "all": both}
    assert {view: asides(replay(stranger, match, view=view)) for view in views} == views


def test_a_live_page_marks_a_bluff_for_nobody(played, owner, other_coach, stranger):
    match = played(LIE)
    marks = [len(asides(replay(client, match))) for client in (owner, other_coach, stranger)]
    assert marks == [0, 0, 0]


def test_a_live_page_hides_from_a_bluffer_that_it_was_believed(played, owner):
    assert "Now thinks" not in replay(owner, played(LIE, BELIEVES), view="0").text


@pytest.mark.parametrize(
    ("moves", "why"),
    [(WORKS, "Rook agreed to take "), (SEEN_THROUGH, "Quill walked away, so the")],
)
def test_the_result_card_gives_the_score_once(played, stranger, moves, why):
    assert replay(stranger, played(*moves)).select_one("#result .verdict").text.startswith(why)


def test_the_editor_opens_under_the_other_sides_bluff_if_that_decided_it(played, other_coach):
    editor = replay(other_coach, played(*WORKS)).select_one("#coach")["href"]
    before = page(other_coach.get(editor)).select("[aria-label='The replay'] .move")
    assert before[-1]["id"] == "move-1-0"


def test_a_broken_promise_is_public_but_is_marked_only_with_secrets_shown(agent, stranger):
    save_texts(agent, {"trust": "Always betray."})
    match = play(agent, "trust")
    assert any(each.startswith("Truth Quill betrays") for each in asides(replay(stranger, match)))
    assert not replay(stranger, match, view="public").select(".truth")
