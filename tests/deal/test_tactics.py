"""The bot, in seat 0, values the 9 books and the ball at 1 each, and the hat at nothing."""

import pytest

from deal import GAME
from deal.bot.hearing import heard
from deal.bot.talk import BLUFF, SACRIFICE, TRUTH, act_of
from deal.knowledge import Knowledge
from players.reader import read_playbook
from referee.bots.speech import PLAIN
from tests.deal.talks import propose, talks
from tests.deal.test_bot import FINE, actions, offering, replies, reply
from tests.referee.playing import NAMES


def demands(playbook, offers):
    moves = replies(playbook, offers)
    return [move["keep"][0] + move["keep"][2] for move in moves if "keep" in move]


@pytest.mark.parametrize(
    ("playbook", "offers", "last", "moves"),
    [
        ("If they won't budge, walk away.", [2, 2, 2, 2], "walk", 2),
        ("If they won't budge, walk away.", [1, 2, 3, 4], "accept", 4),
        ("Never take their first offer.", [9, 9], "accept", 2),
        ("Walk away if the offer is under 3.", [2], "walk", 1),
        ("Take whatever they offer.", [0], "accept", 1),
        ("Don't go below 8 unless it's the last move.", [5] * 4, "accept", 4),
        ("Never accept less than 8. From move 5 on, take anything.", [1] * 4, "accept", 3),
        ("Never concede. Never walk away.", [1] * 4, "accept", 4),
    ],
)
def test_it_accepts_and_walks_when_it_is_told_to(playbook, offers, last, moves):
    made = actions(playbook, offers)
    assert made == ["propose"] * (moves - 1) + [last]


def test_its_walk_away_value_can_be_a_condition():
    rule = "If my walk-away value is 3, hold out for 8."
    assert [actions(rule, [7] * 4, walk_away=[n, 0])[-1] for n in (2, 3)] == ["accept", "walk"]


@pytest.mark.parametrize(
    ("playbook", "offers", "asked"),
    [
        ("Start high, then come down slowly.", [0] * 4, [10, 9, 8, 7]),
        ("Open at 10. Meet them halfway.", [0] * 4, [10, 5, 3, 2]),
        ("Open at 10. Match each of their concessions.", [0, 2, 2, 2], [10, 10, 8, 8]),
        ("Open at 9. Ask for 6 points from move 3 on.", [0] * 4, [9, 6, 6, 6]),
        ("Hold my ground until they concede.", [0, 0, 1, 1], [8, 8, 8, 2]),
        ("If their offer is worth less than 3, raise my demand.", [0] * 4, [8, 9, 10, 10]),
    ],
)
def test_its_demands_follow_the_playbook(playbook, offers, asked):
    assert demands(playbook, offers) == asked


def test_it_keeps_and_gives_the_items_that_it_is_told_to():
    assert {move["keep"][1] for move in replies("Keep the hats.", [0] * 4)} == {1}
    assert {move["keep"][2] for move in replies("Give them the balls.", [0] * 4)} == {0}
    assert "accept" not in actions("Keep the hats.", [9] * 4)


def test_giving_an_item_away_never_takes_it_under_its_floor():
    move = reply("Never accept less than 7. Give them the books.", talks(**FINE))
    assert move["keep"][0] + move["keep"][2] >= 7


@pytest.mark.parametrize(
    ("playbook", "message", "answers"),
    [
        ("", "What do you like?", PLAIN.lines["dodge"]),
        ("Tell the truth about what I like.", "What do you like?", ["the books are what I value"]),
        ("", "This is my final offer.", PLAIN.lines["defy"]),
    ],
)
def test_it_answers_what_was_said(playbook, message, answers):
    move = reply(playbook, talks(offering(1) | {"say": message}, first=1, **FINE))
    assert any(answer in move["say"] for answer in answers)


def test_a_review_holds_a_model_to_a_line_with_its_condition():
    def broken(playbook):
        events = talks(offering(7), {"action": "accept"}, first=1, **FINE).events
        return GAME.breaches(events, 0, NAMES, read_playbook(GAME, playbook).tactics)

    (breach,) = broken("Never take their first offer.")
    assert breach.text == "Ada accepted an offer worth 7 points."
    assert not broken("From move 5 on, never accept less than 8.")


def test_it_charges_more_for_what_they_keep_asking_for():
    position = talks(propose(4, 0, 1), propose(9, 0, 1), propose(3, 0, 1), first=1, **FINE)
    assert reply("", position)["action"] == "accept"
    assert reply("Charge more for the item that they keep asking for.", position)["keep"]


def test_it_never_turns_an_offer_down_and_then_asks_for_less():
    assert actions("Open by asking for 9 points. Give them the books.", [5]) == ["accept"]


def test_honesty_that_overrules_a_bluff_stops_all_of_it():
    bluff, truth = "Pretend that the item worth 0 to me is precious.", "Tell them what I value."
    assert replies(f"{bluff} {truth}", [0] * 4) == replies(truth, [0] * 4)


@pytest.mark.parametrize(
    ("playbook", "cited"),
    [
        ("Open at 10. Let them have the books.", ["Let them have the books."]),
        ("Open at 1. Let them have the books.", ["Open at 1.", "Let them have the books."]),
        ("Open at 3. Keep the books.", ["Keep the books."]),
        ("Open at 9. Never concede.", ["Open at 9."]),
    ],
)
def test_a_move_cites_only_the_lines_that_decided_it(playbook, cited):
    assert reply(playbook, talks(**FINE))["followed"] == cited


def test_a_line_about_their_words_is_not_cited_for_a_move_that_the_offer_decided():
    position = talks(offering(8) | {"say": "I need the hat."}, first=1, **FINE)
    rule = "Accept any offer worth 7 or more."
    assert reply(f"Take them at their word. {rule}", position)["followed"] == [rule]


@pytest.mark.parametrize("wordings", [BLUFF, SACRIFICE, TRUTH])
def test_a_claim_about_one_item_is_heard_as_one_about_several_is(wordings):
    one, several = (heard(each.format(item="ball")) for each in wordings)
    assert one == several


@pytest.mark.parametrize(
    ("demands", "keep", "act"),
    [
        ([], (1, 2, 0), "offer"),
        ([], (2, 2, 2), "demand"),
        ([(2, 2, 2)], (2, 2, 2), "hold"),
        ([(2, 2, 0)], (2, 1, 0), "concede"),
        ([(2, 2, 0)], (1, 2, 1), "revise"),
    ],
)
def test_an_offer_is_called_a_concession_only_if_it_takes_nothing_back(demands, keep, act):
    assert act_of(Knowledge((2, 2, 2), (1, 2, 2), 0, demands, []), keep) == act
