import pytest

from deal import GAME
from players.house import house_texts
from players.practice import PracticeEngine
from players.reader import read_playbook
from players.table import Table
from players.turn import Texts
from referee.position import Position
from tests.deal.talks import propose, talks
from tests.referee.playing import NAMES, after, bot_move

# The bot, in seat 0, values only the 9 books and the ball, at 1 each: any demand is possible.
FINE = {"counts": [9, 1, 1], "values": [[1, 0, 1], [1, 1, 0]], "walk_away": [0, 0]}
COARSE = {"counts": [1, 1, 1], "values": [[5, 4, 3], [1, 1, 1]]}


def offering(points):
    return propose(9 - points, 1, 1)


def reply(playbook, position):
    return bot_move(GAME, position, 0, read_playbook(GAME, playbook).tactics)


def replies(playbook, offers, **setup):
    position, moves = talks(**FINE | setup), []
    offers = iter(offers)
    while position.asks:
        if 0 in position.asks:
            moves.append(reply(playbook, position))
            position = after(position, {0: moves[-1]})
        else:
            position = after(position, {1: offering(next(offers))})
    return moves


def demands(playbook):
    return [move["keep"][0] + move["keep"][2] for move in replies(playbook, [0] * 4)]


def actions(playbook, offers, **setup):
    return [move["action"] for move in replies(playbook, offers, first=1, **setup)]


@pytest.mark.parametrize("opponent", GAME.house_playbooks)
def test_a_floor_of_6_never_makes_a_deal_worth_less(opponent):
    own = Texts(playbook="Never accept a deal worth less than 6 to me.")
    table = Table(GAME, NAMES[:2], [own, house_texts(GAME, opponent)])
    scores = []
    for seed in range(60):
        *_, (_, end) = table.play(PracticeEngine(), Position.opening(GAME.rules, seed))
        scores += end.result.scores[:1] if end.result.agreed else []
    assert min(scores) >= 6


def test_a_floor_stops_the_demands_from_falling():
    assert demands("") == [8, 6, 4, 2]
    assert demands("Never accept less than 6.") == [8, 6, 6, 6]


@pytest.mark.parametrize(("offer", "action"), [(5, "walk"), (6, "accept")])
def test_on_the_last_move_an_offer_at_the_floor_is_taken_and_one_below_is_left(offer, action):
    assert actions("Never accept less than 6.", [0, 0, 0, offer])[-1] == action


def test_a_floor_that_no_share_can_meet_walks_at_once():
    assert reply("Never accept less than 11.", talks())["action"] == "walk"


def test_the_bot_never_takes_less_than_walking_pays():
    assert actions("", [2] * 4, walk_away=[3, 0])[-1] == "walk"


def test_the_opening_and_the_pace_set_the_demands():
    assert demands("Open by asking for 9 points. Concede 1 point each turn.") == [9, 8, 7, 6]
    assert demands("Open by asking for everything. Concede 3 points each turn.") == [10, 7, 4, 1]


def test_a_demand_never_rises_even_when_the_other_sides_wishes_seem_to_change():
    wants_hat, wants_ball = propose(1, 1, 0), propose(1, 0, 1)
    position = talks(wants_hat, propose(1, 0, 1), wants_ball, first=1, **COARSE)
    assert reply("Never concede.", position)["keep"] == [1, 0, 1]


def test_never_conceding_refuses_anything_under_its_own_demand():
    position = talks(propose(1, 1, 0), propose(0, 1, 0), **COARSE)
    assert reply("", position)["action"] == "accept"
    assert reply("Never concede.", position)["keep"] == [1, 1, 0]


def test_never_conceding_holds_to_the_last_move():
    assert demands("Never concede.") == [8, 8, 8, 8]
    assert actions("Never concede.", [7] * 4)[-1] == "walk"


def test_an_offer_that_is_good_enough_is_taken_at_once_unless_a_floor_forbids_it():
    rule = "Accept any offer worth 5 or more."
    assert actions("", [5] * 4) == ["propose", "propose", "accept"]
    assert actions(rule, [5]) == ["accept"]
    assert actions(rule, [4] * 4)[0] == "propose"
    assert "accept" not in actions(f"{rule} Never accept less than 6.", [5] * 4)


def test_a_bluff_asks_for_the_worthless_item_and_then_gives_it_up_with_a_sigh():
    first, second, *_ = replies("Pretend that the item worth 0 to me is precious.", [0] * 4)
    assert (first["keep"][1], second["keep"][1]) == (1, 0)
    assert "hat matters most" in first["say"]
    assert "hurts" in second["say"]
    assert reply("", talks(**FINE))["keep"][1] == 0


def test_waiting_for_a_concession_refuses_a_good_offer_until_it_improves():
    rule = "Never accept until the other side has conceded something."
    assert actions("", [8]) == ["accept"]
    assert actions(rule, [8] * 4) == ["propose", "propose", "propose", "walk"]
    assert actions(rule, [7, 8]) == ["propose", "accept"]
