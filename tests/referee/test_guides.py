"""What a person in a seat is told, in every seat and step of some random matches."""

from referee.catalog import load_game
from referee.views import of_kind
from tests.referee.games import for_games_with
from tests.referee.playing import after, names_at, playthrough


def views_in(game):
    for seed in range(3):
        positions, _ = playthrough(game, seed)
        for position in positions[:-1]:
            for seat in position.seats:
                yield position.view(seat, names_at(position)), position.asks.get(seat)


@for_games_with("guide")
def test_every_seat_is_told_its_role_and_every_ask_has_a_question_and_a_button(game):
    for view, ask in views_in(game):
        standing = game.guide.standing(view)
        roles = [e["role"] for e in of_kind(view.events, "role") if e["holder"] == view.seat]
        assert roles[-1] in standing.casefold() if roles else standing
        if ask:
            question = game.guide.question(view, ask)
            assert question.text and set(ask.actions) - set(question.left_out)


def test_deals_form_opens_on_the_last_demand_and_its_last_move_has_no_proposal():
    game = load_game("deal")
    position, questions = game.opening(1), []
    while position.asks:
        ((seat, ask),) = position.asks.items()
        questions.append(game.guide.question(position.view(seat, names_at(position)), ask))
        position = after(position, {seat: {"action": "propose", "keep": [1, 0, 1]}})

    assert [item.taken for item in questions[1].items] == [0, 0, 0]
    assert [item.taken for item in questions[2].items] == [1, 0, 1]
    assert [question.left_out for question in questions] == [()] * 7 + [("propose",)]


def test_a_cases_last_move_is_only_to_accept_or_to_walk():
    game = load_game("case")
    position, left_out = game.opening(1), []
    while position.asks:
        ((seat, ask),) = position.asks.items()
        left_out.append(game.guide.question(position.view(seat, names_at(position)), ask).left_out)
        position = after(position, {})

    assert left_out[-1] == ("propose", "speak") and not any(left_out[:-1])
