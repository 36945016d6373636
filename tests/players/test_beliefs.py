"""The beliefs that a model states with its move, and who is shown them."""

import json
import re

import pytest

from players.prompt import build_prompt
from players.table import Table
from players.turn import Texts, Turn
from referee.catalog import load_game
from referee.events import BELIEVED
from referee.moves import Move, NoMove
from referee.views import of_kind
from tests.murder.table import discuss, eject, opening
from tests.players.seats import (
    DEAL,
    MOLE,
    NAMES,
    at_the_vote,
    deal_after,
    mole_morning,
    opening_turn,
    says,
    turn_at,
)
from tests.support.stand_in import completion

# A further game need not have beliefs.
GAMES = [load_game(key) for key in ("deal", "mole", "mafia", "murder", "trust")]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


def last_belief_in(user):
    found = re.search("^# Your last belief\n(.*)", user, re.MULTILINE)
    return found and found[1]


def play_out(engine, game):
    start = game.opening(5)
    *_, (_, end) = Table(game, NAMES[: len(start.seats)], [Texts()] * 6).play(engine, start)
    return end


@every_game
def test_every_seat_that_talks_states_beliefs(local, game):
    events = play_out(local, game).events
    believers = {e.seat for e in of_kind(events, BELIEVED) if "belief" in e.data}
    assert believers == {event.seat for event in events if event.say} != set()


@pytest.mark.parametrize(
    ("turn", "fields"),
    [
        (opening_turn(), "think belief action keep also_keep say claim note"),
        (turn_at(MOLE, mole_morning()), "think belief action say bluffing note"),
        (turn_at(MOLE, at_the_vote(mole_morning())), "think belief action target note"),
        (turn_at(MOLE, MOLE.opening(1)), "think action target note"),
    ],
    ids=["deal", "talk", "vote", "night"],
)
def test_a_belief_comes_before_the_move_and_a_claim_after_the_message(turn, fields):
    prompt = build_prompt(turn)
    assert list(prompt.schema["properties"]) == fields.split()
    assert re.findall(r'^- "(\w+)": ', prompt.user, re.MULTILINE) == fields.split()


@pytest.mark.parametrize("bad", [None, "gold", 7, [["hats"]], {"Birch": 70, "Cedar": "high"}])
@pytest.mark.parametrize(
    ("turn", "action"),
    [(opening_turn(), "walk"), (turn_at(MOLE, mole_morning()), "speak")],
    ids=["deal", "mole"],
)
def test_a_bad_belief_does_not_cost_the_move(server, local, turn, action, bad):
    beliefs = dict.fromkeys(("belief", "claim", "bluffing"), bad)
    server.respond = says({"action": action, "say": "Hello.", **beliefs})
    assert local.decide(turn).answer == Move(action, say="Hello.")


@every_game
def test_no_prompt_shows_another_seats_belief(server, local, game):
    def prompts_of_seat_0_when_others(topic, degree, bluffing):
        def respond(request):
            fields = request.schema["properties"]
            reply = {name: field["enum"][-1] for name, field in fields.items() if "enum" in field}
            reply["action"] = fields["action"]["enum"][0]
            if 'You are "Ash"' not in request.user and "belief" in fields:
                degrees = dict.fromkeys(fields["belief"].get("properties", ()), degree)
                reply |= {"belief": degrees or topic, "claim": topic, "bluffing": bluffing}
            return completion(request, json.dumps(reply | {"say": "Hello."}))

        server.respond, server.requests = respond, []
        beliefs = [event.data for event in of_kind(play_out(local, game).events, BELIEVED)]
        return beliefs, [sent.body for sent in server.requests if 'You are "Ash"' in sent.user]

    calm, prompts = prompts_of_seat_0_when_others("hats", 0.1, bluffing=False)
    wary, same_prompts = prompts_of_seat_0_when_others("balls", 0.9, bluffing=True)
    assert calm != wary
    assert prompts == same_prompts
    assert len(prompts) > 2


def test_a_seat_is_shown_the_last_belief_that_it_stated():
    def believing(topic):
        return Move("propose", {"keep": [1, 0, 0]}, beliefs={"belief": topic})

    moves = (believing("books"), NoMove(), believing("hats"), believing("balls"))
    assert last_belief_in(build_prompt(turn_at(DEAL, deal_after(*moves))).user) == '"hats"'


def test_a_last_belief_names_the_players_and_ends_with_its_round_of_murder():
    def shown(position):
        turn = Turn.at(load_game("murder"), position, 0, NAMES[:4], Texts())
        return last_belief_in(build_prompt(turn).user)

    speech = {"action": "speak", "belief": {"1": 0.8, "2": 0.1}}
    position = discuss(opening("MDCC", "CCMD"), {0: [speech]})
    assert shown(position) == '"Birch": 0.8, "Cedar": 0.1'
    assert shown(discuss(eject(position, 0), until=0)) is None
