"""A new coach's first matches, and the climb through the house."""

import pytest

from accounts.allowance import matches_left
from accounts.models import Plan
from coaching.evaluation.lines import edit_for
from competitions.ladder.badges import badges_of
from competitions.ladder.settling import settle
from matches.match_request import request_of
from matches.models import Match
from matches.path import progress_of
from players.difficulty import easiest_first
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from tests.coaching.evaluation.playing import gain
from tests.making import fast_forward, page, play, text_of
from tests.pressing import button_on, press

DEAL = load_game("deal")


def ended(client):
    """The latest match's page, once it has been played and settled."""
    match = fast_forward(Match.objects.latest("pk"))
    settle(match.pk)
    return client.get(match.get_absolute_url())


def on_path(owner, game="deal", **fields):
    owner.post(f"/agents/quill/play/{game}/", {"kind": "path", **fields})
    return Match.objects.latest("pk")


def test_the_first_deal_is_lost_and_one_changed_line_wins_it(agent, owner):
    press(owner, owner.get("/dashboard/"), "Play a Deal")
    first = page(ended(owner)).find(id="result")
    assert first.h2.text == "Quill lost 6 to 10"
    assert DEAL.first_lesson.moral in text_of(owner.get("/dashboard/"))

    editor = owner.get(first.find("a", string="Change one line")["href"])
    press(owner, editor, "Save and play again")

    second = page(ended(owner)).find(id="result")
    assert second.h2.text == "Quill won 8 to 5"
    assert [chip.text for chip in second.select(".compared .chip")] == ["Lost", "Won"]
    assert button_on(owner.get("/dashboard/"), "Take on Bramble")
    assert matches_left(agent.owner).left == 10


@pytest.mark.slow
def test_the_first_lessons_line_helps_beyond_its_own_setup():
    starter = Texts(playbook=DEAL.starter_playbook)
    found = gain(DEAL, starter, edit_for(DEAL, starter, DEAL.first_lesson.line).texts, range(100))
    assert found.mean > found.margin


def test_after_the_first_deal_play_draws_an_opponent_and_is_charged(agent, owner):
    play(agent)
    press(owner, owner.get("/dashboard/"), "Play a Deal")
    assert (Match.objects.latest("pk").kind, matches_left(agent.owner).left) == ("play", 8)


def test_being_challenged_does_not_use_up_the_first_lesson(agent, owner, other_coach):
    press(other_coach, other_coach.get("/agents/quill/beat/deal/"), "Accept")
    fast_forward(Match.objects.get())
    press(owner, owner.get("/dashboard/"), "Play a Deal")
    assert Match.objects.latest("pk").seed == str(DEAL.first_lesson.seed)


def test_the_path_goes_on_when_the_day_is_spent_but_not_on_a_model(agent, owner, request):
    Plan.objects.update(matches_a_day=0)
    fast_forward(on_path(owner))
    request.getfixturevalue("gemini")
    on_path(owner)
    assert Match.objects.count() == 1


def test_at_a_table_a_win_beats_the_rival_alone_among_its_nearest_in_strength(agent, owner):
    match = fast_forward(on_path(owner, "mole", opponent="Vesper"))
    names = [seat.name for seat in match.seats.all()]
    assert (names[1], set(names[1:])) == ("Vesper", set(easiest_first(match.game)[-5:]))
    match.seats.update(outcome="loss")
    match.seats.filter(agent=agent).update(outcome="win", moved=True)
    assert progress_of(agent)["mole"].beaten == {"Vesper"}


def test_the_last_win_of_a_path_earns_its_badge_and_leads_to_the_next_game(agent, owner):
    for _ in DEAL.house_playbooks:
        match = fast_forward(on_path(owner))
        Match.objects.update(agreed=True)
        match.seats.filter(agent=agent).update(outcome="win", moved=True)
        held = [badge.title for badge, is_held in badges_of(agent.owner) if is_held]
        assert "Deal champion" not in held
        settle(match.pk)
    assert agent.owner.ledger.filter(key="badge:path-deal", match=match).exists()
    dashboard = text_of(owner.get("/dashboard/"))
    assert "Next to beat at Mole: Pip." in dashboard
    assert "doubted a word" in dashboard


@pytest.mark.parametrize("fields", [{"role": "mole"}, {"setup": "first"}])
def test_the_path_takes_no_chosen_role_and_no_setup_from_elsewhere(agent, owner, fields):
    first = play(agent, "mole")
    assert (
        on_path(owner, "mole", **fields | ({"setup": first.pk} if "setup" in fields else {}))
        == first
    )


def test_a_visitor_is_offered_a_challenge_in_place_of_the_coachs_progress(owner, visitor):
    first = fast_forward(on_path(owner))
    on_path(owner, setup=first.pk)
    url = ended(owner).wsgi_request.path
    shown = page(visitor.get(url))
    assert not shown.select(".compared, .climb, #result .chip")
    assert "Can you beat Quill at Deal?" in text_of(
        visitor.get(shown.select_one("#actions a")["href"])
    )


@pytest.mark.parametrize("key", GAME_KEYS)
def test_a_lost_setup_is_repeated_only_if_a_playbook_could_change_it(owner, key):
    seat = fast_forward(on_path(owner, key)).seats.get(number=0)
    seat.outcome, seat.moved = "loss", True

    assert bool(request_of(seat).setup) == load_game(key).has_tactics
