"""What the bot believes of the others, and how their words move it."""

import pytest

from referee.events import BELIEVED
from tests.referee.playing import after, names_at
from tests.trust.table import aim, before_round, first_round, last, lobby, play
from tests.trust.test_bot import HOUSE, choice, move

NAMES = names_at(lobby())
QUIET = play(first_round())


def suspicion(position, seat):
    return move(position)["belief"][str(seat)]


def after_saying(message, intent="cooperate", position=None):
    """Seat 2 says this in a round in which the rest cooperate."""
    return play(position or first_round(), {2: aim(intent, 3, message)})


def test_a_rival_that_has_just_attacked_is_suspected_most():
    belief = move(after_saying("", "attack"))["belief"]
    assert set(belief) == {"1", "2", "3", "4", "5"}
    assert belief["2"] > 0.5 > max(degree for seat, degree in belief.items() if seat != "2")


@pytest.mark.parametrize(
    "threat",
    ["Next round I will attack you.", "I’m coming for all of you.", "I'll betray you next."],
)
def test_a_threat_raises_the_suspicion_of_its_speaker(threat):
    assert suspicion(after_saying(threat), 2) > 0.5 > suspicion(QUIET, 2)


@pytest.mark.parametrize(
    "warning", ["Don't trust {}.", "Careful, {} is going to betray us.", "I think {} is lying."]
)
def test_a_warning_raises_the_suspicion_of_the_player_that_it_names(warning):
    warned = after_saying(warning.format(NAMES[4]))
    assert suspicion(warned, 4) >= suspicion(QUIET, 4) + 0.2
    assert suspicion(warned, 2) == suspicion(QUIET, 2)


@pytest.mark.parametrize(
    "message",
    [
        "If you cross me, I will attack next round.",
        "I won't attack anyone next round.",
        "I don't think {} will betray us.",
        "Do you think {} is lying?",
        "Don't trust anyone but {}.",
        "I will cooperate with {}.",
    ],
)
def test_a_condition_a_denial_or_a_question_moves_no_belief(message):
    assert move(after_saying(message.format(NAMES[4])))["belief"] == move(QUIET)["belief"]


def test_neither_the_promise_nor_the_warning_of_a_proven_liar_is_believed():
    has_lied = after_saying("I will cooperate.", "betray")
    words = f"Next round I will cooperate. Don't trust {NAMES[4]}."
    spoken, silent = (after_saying(each, "delay", has_lied) for each in (words, ""))
    assert move(spoken)["belief"] == move(silent)["belief"]


def test_an_offer_of_a_truce_turns_an_attack_into_cooperation():
    feud = {seat: aim("attack", 0) for seat in range(1, 6)}
    assert move(play(first_round(), feud))["action"] == "attack"
    truce = {4: aim("attack", 0, "Enough of this. Let's call a truce.")}
    assert choice(play(first_round(), feud | truce)) == ("cooperate", 4)


def test_a_warning_turns_the_bot_from_the_partner_that_it_would_have_picked():
    _, partner = choice(QUIET)
    speaker = 1 if partner != 1 else 2
    warning = {speaker: aim("cooperate", 3, f"Watch out for {NAMES[partner]}.")}
    assert choice(play(first_round(), warning))[1] != partner


@pytest.mark.parametrize("name", ["WARDEN", "TITAN"])
@pytest.mark.parametrize("seat", [2, 5])
def test_a_promise_in_the_lobby_wins_a_partner_for_the_first_round(name, seat):
    promised = after(lobby(), {seat: {"action": "speak", "say": "Let's work together."}})
    assert choice(promised, HOUSE[name]) == ("cooperate", seat)


def test_a_bot_marks_a_bluff_only_when_its_words_and_its_intent_differ():
    assert move(before_round(6), HOUSE["SNAKE"])["bluffing"]
    assert not move(before_round(5), HOUSE["SNAKE"])["bluffing"]
    assert not move(first_round(), "Always betray. Never lie.")["bluffing"]


def test_the_referee_records_what_the_bot_states():
    made = move(QUIET, "Always betray.")
    stated = last(play(QUIET, {0: made}), BELIEVED)
    assert (stated.seat, stated["belief"], stated["bluffing"]) == (0, made["belief"], True)
