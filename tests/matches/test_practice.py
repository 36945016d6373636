import json

import pytest

from accounts.allowance import matches_left
from accounts.models import Plan
from matches.match_request import setup_request
from matches.models import Match
from matches.path import progress_of
from matches.records import record_of
from matches.seating import house_agents
from playbooks.versions import save_texts
from players.difficulty import easiest_first
from referee.catalog import GAME_KEYS, all_games, load_game
from tests.making import fast_forward, page, play, text_of
from tests.support.stand_in import completion

ROLES = [(game.key, role) for game in all_games() for role in game.roles]


def practise(owner, game="deal", **choices):
    owner.post(f"/agents/quill/play/{game}/", {"kind": "practice", **choices})
    return Match.objects.latest("pk")


def again(owner, match):
    return practise(owner, match.game_key, **setup_request(match).as_fields())


def names(match):
    return [seat.name for seat in match.seats.all()]


def record_result(agent, opponent, own, theirs):
    match = play(agent, "murder")
    match.seats.update(outcome="draw")
    match.seats.filter(number=0).update(outcome=own, moved=True)
    match.seats.filter(number=1).update(
        outcome=theirs, name=opponent, agent=house_agents()[opponent]
    )


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_coach_can_pick_the_opponent(owner, game):
    opponent = easiest_first(load_game(game))[-1]

    match = practise(owner, game, opponent=opponent)

    assert names(match)[:2] == ["Quill", opponent]
    assert len(set(names(match))) == len(names(match))


@pytest.mark.parametrize(("game", "role"), ROLES)
def test_a_coach_can_pick_the_role(agent, owner, game, role):
    assert fast_forward(practise(owner, game, role=role)).seats.get(agent=agent).role == role


@pytest.mark.parametrize("seats", [4, 8])
def test_a_coach_can_pick_the_size_of_murders_table(owner, seats):
    offered = page(owner.get("/agents/quill/practice/murder/")).select("[name=seats] option")
    assert [option.text for option in offered] == ["4", "5", "6", "7", "8"]

    match = fast_forward(practise(owner, "murder", seats=seats, role="murderer"))

    assert (match.is_finished, len(set(names(match))), match.setup["rounds"]) == (True, seats, 1)
    assert f"as murderer with {seats} players again" in text_of(owner.get(match.get_absolute_url()))


def test_five_rounds_cost_the_same_at_any_table(agent, owner, gemini):
    assert practise(owner, "murder", seats=4, format="murder-long").seats.get(agent=agent).cost == 5


@pytest.mark.parametrize(
    ("game", "kind", "seats"),
    [("murder", "practice", 9), ("mole", "practice", 5), ("murder", "play", 5)],
)
def test_no_other_size_of_table_can_be_picked(owner, game, kind, seats):
    response = owner.post(
        f"/agents/quill/play/{game}/", {"kind": kind, "seats": seats}, follow=True
    )

    assert "number of players" in text_of(response)
    assert not Match.objects.exists()


@pytest.mark.parametrize("choices", [{"opponent": "Rook"}, {"opponent": "\0"}, {"role": "king"}])
def test_only_the_games_own_opponents_and_roles_can_be_picked(owner, rival, choices):
    response = owner.post("/agents/quill/play/mole/", {"kind": "practice", **choices}, follow=True)

    assert "Pick an opponent and a role" in text_of(response)
    assert not Match.objects.exists()


@pytest.mark.parametrize("game", GAME_KEYS)
def test_the_same_setup_is_played_again_by_the_newest_version(agent, owner, game):
    old = play(agent, game)
    [newest] = save_texts(agent, {game: "A new plan."})

    new = again(owner, old)

    assert (new.kind, new.seed, new.setup) == ("practice", old.seed, old.setup)
    assert names(new) == names(old)
    assert new.seats.get(agent=agent).playbook == newest


def test_the_house_stands_in_for_another_coach_and_the_agent_keeps_its_seat(agent, owner, rival):
    old = play(rival)
    old.seats.filter(number=1).update(agent=agent, name="Quill")

    first, second = again(owner, old).seats.all()

    assert first.agent.is_house
    assert second.agent == agent


def test_practice_is_public_free_on_the_bots_and_is_recorded_apart(agent, owner, stranger):
    play(agent)
    match = fast_forward(practise(owner))

    assert stranger.get(match.get_absolute_url()).status_code == 200
    assert matches_left(agent.owner).left == 9
    lines = record_of(agent).overall()
    assert [line.apart for line in lines] == ["", "Practice matches"]
    assert [line.tally.wins + line.tally.losses + line.tally.draws for line in lines] == [1, 1]


def test_practice_keeps_to_one_match_at_a_time_and_on_a_model_to_the_days_limit(owner, gemini):
    Plan.objects.update(matches_a_day=1)
    # A match in which the house walked before the agent had moved would be given back.
    gemini.respond = lambda r: completion(r, json.dumps(r.fitting_value() | {"action": "propose"}))
    match = practise(owner)

    assert practise(owner, "mole") == match
    assert again(owner, fast_forward(match)) == match


def test_without_lessons_the_next_to_beat_is_the_easiest_that_has_not_been_beaten(agent, owner):
    easiest, second, third, *_ = easiest_first(load_game("murder"))
    record_result(agent, second, "win", "loss")
    record_result(agent, easiest, "draw", "draw")
    assert progress_of(agent)["murder"].rival == easiest

    record_result(agent, easiest, "win", "loss")

    assert progress_of(agent)["murder"].rival == third
    assert progress_of(agent)["mafia"].rival == easiest_first(load_game("mafia"))[0]
    offered = page(owner.get("/dashboard/")).select_one(
        "[action$='play/murder/']:has([name=opponent])"
    )
    assert offered.select_one("[name=opponent]")["value"] == third
