"""Ada, in seat 0, is the Mole. Ben, Cleo, Dev, Eli and Fay follow her."""

import pytest

from mole import GAME
from players.reader import read_playbook
from referee.bots.speech import PLAIN
from referee.hidden_roles.talk import seats_named
from referee.moves import NoMove
from tests.mole.table import SKIP, day, night, opening, vote
from tests.mole.test_bot import choices, first_vote, moves
from tests.referee.playing import NAMES

TALK = {
    0: "It is Cleo.",
    2: "I am sure that it is Ben, and I will go on saying so for as long as anyone listens.",
    3: "Cleo.",
    4: "I trust Ben.",
}


@pytest.mark.parametrize(
    ("playbook", "votes"),
    [
        ("Always go after Dev.", {3}),
        ("Vote for Zed.", {SKIP}),
        ("Vote for whoever accuses me.", {2}),
        ("Vote for the loudest player.", {2}),
        ("Vote with Dev.", {2}),
        ("Vote for whoever has been wrong most often.", {2}),
        ("Vote with the majority. Don't vote on day one.", {SKIP}),
        ("Vote with the majority. Don't vote on day two.", {2}),
        ("Always vote. Never vote for Cleo. Trust whoever defends me.", {0, 3}),
        ("Go against the crowd.", {0, 3, 4}),
        ("Always vote. Skip the vote when I am unsure.", {SKIP}),
        ("As the Mole, vote for Dev.", {SKIP}),
        ("When I am unsure, suspect Dev.", {3}),
        ("Vote with the majority. When I am unsure, suspect Dev.", {2}),
    ],
)
def test_it_votes_as_it_is_told(playbook, votes):
    assert choices(playbook, first_vote(TALK)) == votes


@pytest.mark.parametrize(
    ("playbook", "victims"),
    [
        ("Disable Eli.", {4}),
        ("Never disable Eli.", {1, 2, 3}),
        ("Take out whoever talks the most sense.", {3}),
        ("On the first night, disable Eli.", {1, 2, 3, 4}),
    ],
)
def test_it_picks_its_victim_as_it_is_told(playbook, victims):
    assert choices(playbook, vote(first_vote({3: "It is Ada.", 2: "It is Ben."}), {}), 0) == victims


def messages(playbook, says=None):
    """Ben's, once every other player has had the floor."""
    position = night(opening(), 5)
    for _ in range(2):
        position = day(position, says, until=1) if 1 not in position.asks else position
        last = position
        position = position.after({1: NoMove()})
    return [move["say"] for move in moves(playbook, last, 1)]


def named(playbook, says=None):
    return {tuple(seats_named(say, NAMES)) for say in messages(playbook, says)}


def test_it_talks_as_it_is_told():
    assert named("Lie low.") == {()}
    assert named("If somebody accuses me, accuse them right back.", TALK) == {(2,)}
    assert named("Defend the most accused player.", TALK) == {(2,)}


def test_it_answers_an_accusation_and_gives_its_reason():
    for say in messages("If somebody accuses me, accuse them right back.", {2: "It is Ben."}):
        assert say.startswith(tuple(PLAIN.lines["deny"]))
        assert say.endswith("Blaming me was the giveaway.")


def test_a_review_holds_a_model_to_a_line_with_its_condition():
    events = vote(first_vote(), {1: 0, 2: 0, 3: 0}).events

    def broken(playbook):
        found = GAME.breaches(events, 1, NAMES, read_playbook(GAME, playbook).tactics)
        return [breach.text for breach in found]

    assert broken("Don't vote on day one.") == broken("Trust Ada.") == ["Ben voted for Ada."]
    assert broken("Don't vote on day two.") == []
    assert broken("Skip the vote when I am unsure.") == []
