"""A new coach's first matches, and the climb through the house."""

import pytest

from accounts.allowance import matches_left
from accounts.models import Plan
from competitions.ladder.settling import settle
from matches.match_request import request_of
from matches.models import Match
from matches.path import progress_of
from players.difficulty import easiest_first
from referee.catalog import games_with_winners, load_game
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
    assert first.h2.text.startswith("Quill lost")
    assert DEAL.path[0].sentence in text_of(owner.get("/dashboard/"))

    editor = owner.get(first.find("a", string="Change one line")["href"])
    press(owner, editor, "Save and play again")

    second = page(ended(owner)).find(id="result")
    assert second.h2.text.startswith("Quill won")
    assert [chip.text for chip in second.select(".compared .chip")] == ["Lost", "Won"]
    assert second.select_one("#new-line q").text == DEAL.path[0].hint[0]
    lost = owner.get(second.select_one(".compared a")["href"])
    assert "Quill won this setup in another match" in text_of(lost)
    assert button_on(owner.get("/dashboard/"), "Play setup 2")
    assert matches_left(agent.owner).left == 10


def test_after_the_first_deal_play_draws_an_opponent_and_is_charged(agent, owner):
    play(agent)
    press(owner, owner.get("/dashboard/"), "Play a Deal")
    assert (Match.objects.latest("pk").kind, matches_left(agent.owner).left) == ("play", 8)


def test_being_challenged_does_not_use_up_the_first_lesson(agent, owner, other_coach):
    press(other_coach, other_coach.get("/agents/quill/beat/deal/"), "Accept")
    fast_forward(Match.objects.get())
    press(owner, owner.get("/dashboard/"), "Play a Deal")
    assert Match.objects.latest("pk").seed == str(DEAL.path[0].setups[0][0])


def test_the_path_goes_on_when_the_day_is_spent_but_not_on_a_model(agent, owner, request):
    Plan.objects.update(matches_a_day=0)
    fast_forward(on_path(owner))
    request.getfixturevalue("gemini")
    on_path(owner)
    assert Match.objects.count() == 1


def test_at_a_table_a_win_beats_the_rival_alone_among_its_nearest_in_strength(agent, owner):
    match = fast_forward(on_path(owner, "murder", opponent="Vesper"))
    names = [seat.name for seat in match.seats.all()]
    assert (names[1], set(names[1:])) == (
        "Vesper",
        set(easiest_first(match.game)[1 - len(names) :]),
    )
    match.seats.update(outcome="loss")
    match.seats.filter(agent=agent).update(outcome="win", moved=True)
    assert progress_of(agent)["murder"].beaten == {"Vesper"}


def test_a_finished_path_leads_to_the_next_game(agent, owner):
    for game in (DEAL, load_game("mole")):
        for lesson in game.path:
            agent.earlier_wins.create(game_key=game.key, rival=lesson.rival)
    dashboard = text_of(owner.get("/dashboard/"))
    assert "Next to beat at Mafia: Pip." in dashboard
    assert "doubted a word" in dashboard


@pytest.mark.parametrize("fields", [{"role": "mafia"}, {"setup": "first"}])
def test_the_path_takes_no_chosen_role_and_no_setup_from_elsewhere(agent, owner, fields):
    first = play(agent, "mafia")
    assert (
        on_path(owner, "mafia", **fields | ({"setup": first.pk} if "setup" in fields else {}))
        == first
    )


def test_a_visitor_is_offered_a_challenge_in_place_of_the_coachs_progress(owner, visitor):
    fast_forward(on_path(owner))
    press(owner, owner.get("/agents/quill/coach/deal/?hint=1"), "Save and play again")
    url = ended(owner).wsgi_request.path
    shown = page(visitor.get(url))
    assert not shown.select(".compared, .climb, .marks, #result .chip")
    assert "Can you beat Quill at Deal?" in text_of(
        visitor.get(shown.select_one("#actions a")["href"])
    )


@pytest.mark.parametrize("key", [game.key for game in games_with_winners() if not game.path])
def test_a_lost_setup_is_repeated_only_if_a_playbook_could_change_it(owner, key):
    seat = fast_forward(on_path(owner, key)).seats.get(number=0)
    seat.outcome, seat.moved = "loss", True

    assert bool(request_of(seat).setup) == load_game(key).has_tactics
