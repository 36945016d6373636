"""The card on which a finished match closes."""

import pytest

from matches.models import Match
from matches.storage import fold
from referee.catalog import load_game
from tests.competitions.ladder.making import settled, start_as
from tests.making import fast_forward, page, play, seed_where, start, text_of
from tests.pages.test_belief_secrecy import store_step


def card(client, match):
    return page(client.get(match.get_absolute_url())).find(id="result")


def marked_out(shown):
    return {each.b.text for each in shown.select(".unmasked li:has(.out)")}


def first_match(agent, game, holds):
    agent.owner.plan.matches_a_day = 1000
    matches = (play(agent, game, seed) for seed in range(30))
    return next(match for match in matches if holds(match, match.seats.get(number=0)))


def test_a_coach_reads_their_own_result_and_a_visitor_reads_who_won(agent, owner, visitor):
    match = first_match(agent, "deal", lambda match, own: own.outcome == "loss" and match.agreed)
    own, other = match.seats.all()
    assert card(owner, match).h2.text == f"Quill lost {own.score} to {other.score}"
    assert card(visitor, match).h2.text == f"{other.name} won {other.score} to {own.score}"


def test_a_top_score_that_others_share_is_a_loss_for_the_rest(agent, owner, stranger):
    match = play(agent, "murder")
    match.seats.update(outcome="loss", score=20)
    match.seats.filter(number__in=[1, 2]).update(outcome="draw", score=68)
    assert card(owner, match).h2.text == "Quill lost with 20 points"
    assert card(stranger, match).h2.text.startswith("The citizens caught ")


def test_a_coach_who_shares_the_top_score_reads_what_happened_and_that_it_is_a_draw(agent, owner):
    match = first_match(agent, "murder", lambda _, own: own.outcome == "draw")
    shown = card(owner, match)
    assert shown.h2.text == f"The citizens caught {match.seats.get(role='murderer').name}"
    assert shown.select_one(".verdict").text.endswith("That counts as a draw.")
    assert len(shown.select(".stars .avatar")) == match.seats.filter(outcome="draw").count() > 1


@pytest.mark.parametrize(
    ("game", "roles", "side"),
    [("mafia", ("citizen", "doctor", "detective"), "town"), ("mole", ("crew",), "crew")],
)
def test_a_side_goes_by_the_name_that_its_rules_use(agent, owner, stranger, game, roles, side):
    match = first_match(agent, game, lambda _, own: own.outcome == "win" and own.role in roles)
    assert card(owner, match).h2.text == f"Quill won with the {side}"
    assert card(stranger, match).h2.text == f"The {side} won"


@pytest.mark.parametrize("key", ["mole", "mafia", "trust"])
def test_the_card_marks_just_those_whom_the_rules_put_out(agent, stranger, key):
    match = play(agent, key)
    position, _ = fold(match)
    names = {match.seats.get(number=seat).name for seat in load_game(key).rules.out(position.state)}
    assert marked_out(card(stranger, match)) == names != set()


def test_nobody_is_marked_out_in_murder_where_the_dead_can_win(agent, stranger):
    assert not marked_out(card(stranger, play(agent, "murder")))


def test_a_win_with_no_deal_says_why_it_falls_short_and_is_a_win_in_every_record(
    agent, owner, rival, other_coach
):
    match = play(agent)
    match.seats.filter(number=0).update(outcome="win", score=3, moved=True)
    match.seats.filter(number=1).update(outcome="loss", score=1, moved=True, agent=rival)
    Match.objects.update(agreed=False)

    shown = card(owner, match)
    assert shown.h2.text == "Quill won 3 to 1, with no deal"
    assert "The aim is to win with a deal" in shown.text
    assert "The aim" not in card(other_coach, match).text
    record = text_of(other_coach.get("/agents/quill/"))
    assert "Rook 0, Quill 1 (1 with no deal)." in record
    assert "1 won 0 drawn 0 lost 1 of the wins had no deal" in record


@pytest.mark.parametrize(("kind", "is_told"), [("play", False), ("ranked", True)])
def test_a_new_badge_is_news_only_in_a_ranked_match(agent, owner, kind, is_told):
    match = settled(start_as(kind, agent))
    assert agent.owner.ledger.filter(key="badge:debut").exists()
    assert ("Debut" in card(owner, match).text) == is_told


@pytest.mark.parametrize(
    ("outcomes", "own_look", "faces"),
    [(("win", "loss"), "won", 1), (("loss", "win"), "lost", 1), (("draw", "draw"), "drew", 2)],
)
def test_the_card_looks_like_the_coachs_result_and_cheers_any_winner_for_a_visitor(
    agent, owner, stranger, outcomes, own_look, faces
):
    match = play(agent)
    Match.objects.update(agreed=True)
    for number, outcome in enumerate(outcomes):
        match.seats.filter(number=number).update(outcome=outcome)

    own, other = card(owner, match), card(stranger, match)
    assert own_look in own["class"]
    assert bool(own.select(".confetti")) == (own_look == "won")
    assert bool(other.select(".confetti")) == (own_look != "drew")
    assert len(other.select(".stars .avatar")) == faces
    assert len(own.select(".primary")) == 1


@pytest.mark.parametrize("kind", ["play", "path"])
def test_an_agent_that_was_killed_before_it_spoke_is_not_told_to_change_a_line(agent, owner, kind):
    match = start(agent, "mafia", seed_where("mafia", lambda s: s["roles"][0] == "detective"))
    night = {
        "detective": {"action": "investigate", "target": 1},
        "doctor": {"action": "protect", "target": 1},
        "mafia": {"action": "kill", "target": 0},
    }
    roles = enumerate(match.setup["roles"])
    fast_forward(store_step(match, {seat: night[role] for seat, role in roles if role in night}))
    match.seats.filter(number=0).update(outcome="loss")
    Match.objects.filter(pk=match.pk).update(kind=kind, rival="Pip" if kind == "path" else "")

    shown = card(owner, match)
    assert "one line" not in shown.text
    assert ("never got to speak" in shown.text) == (kind == "play")
    assert shown.select_one(".primary").name == "button"
