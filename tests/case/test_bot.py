"""What Case's practice bot offers, accepts, hears and says, and how its match is reviewed."""

import re

import pytest

from case import GAME
from case.bot.hearing import IS_CHEAP, MATTERS, claims_in
from case.shipped import SHIPPED
from players.practice import PracticeEngine
from players.reader import read_playbook
from players.seating import table_with_house
from players.turn import Texts
from referee.bargaining.scenario import Scenario
from referee.bots.speech import PLAIN
from referee.position import Position
from referee.views import Reader, of_kind, visible
from tests.case.test_rules import ACCEPT, WALK, after, propose
from tests.referee.playing import bot_move

NAMES = ("Ann", "Bob")
# Seat 0's best deal is 100 and its walk-away 0, so its points are its share.
TERMS = {
    "issues": [
        {
            "name": "Salary",
            "options": list("abcde"),
            "points": [[40, 30, 20, 10, 0], [0, 1, 2, 3, 4]],
        },
        {"name": "Start", "options": list("abc"), "points": [[30, 15, 0], [0, 20, 40]]},
        {"name": "Travel", "options": list("abc"), "points": [[30, 15, 0], [0, 1, 2]]},
    ],
    "walk_away": [0, 0],
    "first": 1,
    "move_limit": 8,
}
WORST = propose(4, 2, 2)


def answer(playbook, *moves, **setup):
    """Return seat 0's move after these, of which seat 1 made the first and the last."""
    position = after(list(moves[1::2]), list(moves[::2]), **TERMS | setup)
    return bot_move(GAME, position, 0, read_playbook(GAME, playbook).tactics)


def offer_after(words, playbook=""):
    return answer(f"Open at 70%. Look for trades. {playbook}", WORST | {"say": words})["package"]


def test_a_trader_gives_way_on_what_they_say_matters():
    assert offer_after("The start matters most to me.") == [0, 2, 0]
    assert offer_after("Travel is my priority.") == [0, 0, 2]


def test_a_trader_that_ignores_words_is_not_moved_by_them():
    deaf = "Work out their values from their offers, not their words."
    assert offer_after("The start matters most.", deaf) == offer_after("Travel matters most.", deaf)


def test_a_trader_gives_way_on_what_their_offers_hold_on_to():
    playbook = "Open at 85%. Look for trades."
    assert answer(playbook, propose(4, 2, 1))["package"] == [0, 1, 0]
    assert answer(playbook, propose(4, 1, 2))["package"] == [0, 0, 1]


def test_a_splitter_offers_the_middle_of_each_issue_but_no_more_than_they_ask():
    assert answer("Split each issue down the middle.", WORST)["package"] == [2, 1, 1]
    assert answer("Split each issue down the middle.", propose(4, 2, 0))["package"] == [2, 1, 0]


def test_an_issue_that_the_coach_names_is_given_up_first_or_last():
    assert answer("Open at 70%. Give way on travel.", WORST)["package"] == [0, 0, 2]
    assert answer("Open at 40%. Hold firm on salary.", WORST)["package"] == [0, 2, 2]


@pytest.mark.parametrize(
    ("playbook", "walk_away", "action"),
    [
        ("", 30, "accept"),
        ("", 31, "walk"),
        ("Never go below 30%.", 0, "accept"),
        ("Never go below 31%.", 0, "walk"),
        ("Never concede.", 0, "walk"),
        ("Accept anything.", 90, "accept"),
        ("Accept anything. Never accept less than my walk-away.", 90, "walk"),
    ],
)
def test_the_last_offer_is_taken_if_it_meets_the_floor(playbook, walk_away, action):
    moves = WORST, propose(0, 0, 0), propose(4, 0, 2)
    move = answer(playbook, *moves, move_limit=4, walk_away=[walk_away, 0])
    assert move["action"] == action


def test_it_walks_at_once_if_no_deal_is_as_good_as_walking():
    assert answer("", WORST, walk_away=[101, 0])["action"] == "walk"


def test_it_names_its_main_issue_when_asked_unless_told_to_keep_it_secret():
    asked = WORST | {"say": "What is most important to you?"}
    assert "Salary" in answer("", asked)["say"]
    assert "Salary" not in answer("", WORST)["say"]
    assert "Salary" not in answer("Keep my priorities secret.", asked)["say"]


def test_it_answers_a_question_about_priorities_though_it_has_told_them_before():
    told = propose(0, 0, 0) | {"say": "What matters most to me is “Salary”."}
    asked = WORST | {"say": "What matters most to you? And what do you care about least?"}
    said = answer("", WORST, told, asked)["say"]
    assert dict(claims_in(said, ["Salary", "Start", "Travel"])) == {0: MATTERS, 1: IS_CHEAP}


def test_it_says_that_it_moved_on_their_priority_only_if_it_did():
    def said(playbook):
        claim = WORST | {"say": "Travel is my priority."}
        return answer(f"{playbook} Look for trades.", WORST, propose(0, 0, 0), claim)["say"]

    assert "I have moved on “Travel”" in said("Ask for 70%.")
    assert "I hear that “Travel” matters to you." in said("Never concede.")
    assert not list(claims_in(said("Ask for 70%."), ["Salary", "Start", "Travel"]))


def test_it_declines_a_question_that_it_cannot_answer_but_not_an_offer_put_as_one():
    def declines(words):
        said = answer("", WORST | {"say": words})["say"]
        return any(line in said for line in PLAIN.lines["dodge"])

    assert declines("Thanks. Why are you in such a hurry?")
    assert not declines("How about this?")


def test_what_it_says_of_its_priorities_is_heard_as_it_is_meant():
    said = answer("Tell them my priorities.", WORST)["say"]
    assert dict(claims_in(said, ["Salary", "Start", "Travel"])) == {0: MATTERS, 1: IS_CHEAP}


@pytest.mark.parametrize(
    ("message", "claims"),
    [
        ("I really need those days at home", {1: MATTERS}),
        ("salary doesnt matter much, but i cant budge on the start", {0: IS_CHEAP, 2: MATTERS}),
        (
            "I can be flexible on salary if you give me more time at home.",
            {0: IS_CHEAP, 1: MATTERS},
        ),
        ("The start date is more important to us than salary.", {2: MATTERS}),
        ("I know salary matters to you.", {}),
        ("Is salary important?", {}),
        ("It's not that salary isn't important.", {}),
    ],
)
def test_a_plain_claim_about_an_issue_is_heard(message, claims):
    assert dict(claims_in(message, ["Salary", "Days at home", "Start date"])) == claims


def house_match(setup, seed):
    opening = Position.opening(GAME.rules, seed, setup)
    playbook = Texts(playbook="Look for a deal that is good for both of us.")
    table = table_with_house(GAME, opening, {seed % 2: ("Ann", playbook)})
    return table.play_out(PracticeEngine(), opening).end


def test_it_never_says_a_number_or_settles_below_its_walk_away():
    for seed, setup in enumerate([*SHIPPED.values()] * 4):
        end = house_match(setup, seed)
        said = " ".join(event.say for event in of_kind(end.events, "propose", "accept", "walk"))
        assert said and not re.search(r"\d", said)
        assert min(end.result.shares) >= 0


def test_it_reaches_a_deal_on_the_largest_case():
    options = [f"o{n}" for n in range(50)]
    issues = [
        {
            "name": f"Issue {at}",
            "options": options,
            "points": [[n * (at + 1) for n in range(50)], [(49 - n) * (8 - at) for n in range(50)]],
        }
        for at in range(8)
    ]
    setup = {"issues": issues, "walk_away": [500, 500], "move_limit": 20}
    assert Scenario.from_setup(setup).size == 50**8
    assert house_match(setup, 1).result.agreed


def told(events):
    story = GAME.review(events, 0, NAMES, 0)
    return [fact.text for fact in (story.happened, *story.why, *story.details)]


def test_a_review_tells_of_a_better_deal_for_both_only_if_it_has_both_briefs():
    events = after([ACCEPT], [propose(2, 1, 1)], **TERMS).events
    assert told(events)[:2] == [
        "At move 2, Ann accepted an offer worth a share of 50%.",
        "Other terms on “Salary”, “Start” and “Travel” would have given Ann 70% and Bob 87%.",
    ]
    assert told(visible(events, Reader.at(0))) == [told(events)[0], *told(events)[2:]]


def test_a_review_of_one_seats_events_is_the_same_whatever_the_other_sides_points():
    def review(walk_away):
        moves = [propose(0, 0, 0), WALK], [propose(2, 1, 1), WORST]
        return told(visible(after(*moves, **TERMS | {"walk_away": walk_away}).events, Reader.at(0)))

    assert review([0, 0]) == review([0, 45]) != review([10, 0])


def test_a_review_names_the_offer_that_was_better_than_the_end():
    events = after([propose(0, 0, 0), WALK], [propose(2, 1, 1), WORST], **TERMS).events
    better = GAME.review(events, 0, NAMES, 0).better
    assert (better.action, better.fact.event.step) == ("accept", 2)
    assert told(events)[0] == "At move 2, Ann turned down an offer worth a share of 50%."


@pytest.mark.parametrize(
    ("rule", "broken", "kept"),
    [
        ("Never go below 60%.", ACCEPT, WALK),
        ("Never go below 60%.", propose(2, 1, 1), propose(4, 0, 0)),
        ("Open at 90%.", propose(2, 0, 0), propose(1, 0, 0)),
        ("Accept any offer worth 50% or more.", propose(0, 0, 0), ACCEPT),
        ("Never walk away.", WALK, ACCEPT),
    ],
)
def test_a_move_against_a_rule_is_a_breach(rule, broken, kept):
    def breaches(move):
        events = visible(after([move], [propose(2, 1, 1)], **TERMS).events, Reader.at(0))
        return GAME.breaches(events, 0, NAMES, read_playbook(GAME, rule).tactics)

    assert [breach.tactic.sentence for breach in breaches(broken)] == [rule]
    assert breaches(kept) == []


def test_tendencies_are_in_shares():
    end = after([propose(1, 0, 0), propose(3, 0, 0), WALK], [WORST] * 3, **TERMS)
    assert [value for _, value in GAME.tendencies(end.events, 0)] == pytest.approx([0.9, 0.2, 1])
