"""Ada, in seat 0, is the Mole. Fay is disabled on the first night."""

import pytest

from mole import GAME
from players.reader import read_playbook
from tests.mole.table import SKIP, day, night, opening, vote
from tests.mole.test_persuasion import swung
from tests.referee.playing import NAMES as ALL_NAMES
from tests.referee.playing import after

NAMES = ALL_NAMES[:6]
ADA, BEN, CLEO, DEV, ELI, FAY = range(6)
CAUGHT = {ADA: BEN, BEN: ADA, CLEO: ADA, DEV: ADA, ELI: ADA}
CAUGHT_NARROWLY = CAUGHT | {DEV: BEN}
BEN_EJECTED = {ADA: BEN, BEN: ADA, CLEO: BEN, DEV: BEN, ELI: BEN}


def match(votes, says=None, victims=(ELI, DEV), last_votes=None):
    """Day 1 as given. After that everyone times out by day, except in the last vote."""
    position = vote(day(night(opening(), FAY), says), votes)
    for victim in victims:
        if position.asks:
            position = night(position, victim)
        if position.asks:
            position = vote(day(position), (last_votes or {}) if len(position.out) == 3 else {})
    if position.asks:
        position = night(position, CLEO)
    assert position.result
    return position.events


def breaches(playbook, seat, events):
    return GAME.breaches(events, seat, NAMES, read_playbook(GAME, playbook).tactics)


ACCUSED = {BEN: "It is Ada."}


@pytest.mark.parametrize(
    ("playbook", "seat", "broken", "kept"),
    [
        ("Never skip a vote.", BEN, match(CAUGHT | {BEN: SKIP}), match(CAUGHT | {BEN: CLEO})),
        (
            "Name a suspect in every round.",
            BEN,
            match(CAUGHT, {BEN: "Ben has no idea."}),
            match(CAUGHT, ACCUSED),
        ),
        (
            "As the Mole, disable whoever accuses me.",
            ADA,
            match({BEN: ADA}, ACCUSED),
            match({}, {BEN: "I trust Ada."}),
        ),
        (
            "As the Mole, never disable anyone who accused me.",
            ADA,
            match({BEN: ADA}, ACCUSED, victims=(BEN, DEV)),
            match({BEN: ADA}, ACCUSED),
        ),
    ],
)
def test_a_breach_quotes_the_rule_that_a_move_broke(playbook, seat, broken, kept):
    assert {breach.tactic.sentence for breach in breaches(playbook, seat, broken)} == {playbook}
    assert not breaches(playbook, seat, kept)


def test_a_rule_for_the_other_role_cannot_be_broken():
    events = match(CAUGHT | {BEN: SKIP})
    assert breaches("As crew, never skip a vote.", BEN, events)
    assert not breaches("As the Mole, never skip a vote.", BEN, events)


def story(events, seat):
    return GAME.review(events, seat, NAMES, 0)


def why(events, seat):
    return [f"{fact.text} {fact.quote}".strip() for fact in story(events, seat).why]


def test_an_ejected_mole_is_told_why_in_the_words_of_those_who_voted_for_it():
    events = match(CAUGHT, {CLEO: "Good morning. I suspect Ada. They are far too quiet."})
    told = story(events, ADA)
    assert told.happened.text == "In vote 1, Ben, Cleo, Dev and Eli ejected Ada (the Mole)."
    assert why(events, ADA) == ["Cleo had said: I suspect Ada. They are far too quiet."]
    assert told.better is None


def test_an_accuser_who_voted_otherwise_is_not_quoted():
    assert "Dev" not in " ".join(why(match(CAUGHT_NARROWLY, {DEV: "I suspect Ada."}), ADA))


@pytest.mark.parametrize("words", ["Thank you, Ada, that's so kind!", "I do not suspect Ada."])
def test_to_name_a_player_is_not_to_accuse_it(words):
    assert why(match(CAUGHT, {CLEO: words}), ADA) == []


def test_voters_who_gave_no_reason_are_told_by_their_beliefs():
    assert (
        why(swung({"say": "Hm."}), ADA)[0]
        == "Dev's suspicion of Ada rose from 20% to 70% before vote 1."
    )


def test_a_player_voted_out_early_is_told_why_beside_the_vote_that_decided():
    events = match(BEN_EJECTED, {CLEO: "I suspect Ben."}, last_votes={CLEO: ADA, DEV: ADA})
    assert story(events, BEN).happened.text == "In vote 2, Cleo and Dev ejected Ada (the Mole)."
    assert why(events, BEN) == [
        "In vote 1, Ada (the Mole), Cleo, Dev and Eli ejected Ben (crew).",
        "Cleo had said: I suspect Ben.",
    ]


def test_a_vote_is_better_only_if_it_alone_would_have_won():
    close, hopeless = (match({}, last_votes={BEN: SKIP, CLEO: ally}) for ally in (ADA, SKIP))
    assert story(close, BEN).better.fact.text == (
        "In hindsight, voting for Ada in vote 3 would have won."
    )
    assert story(hopeless, BEN).better is None


@pytest.mark.parametrize(
    ("words", "is_quoted"),
    [("ADA! Planted the weed, then watered it.", True), ("Thank you, Ada, that's so kind!", False)],
)
def test_unusual_words_are_quoted_if_their_speaker_suspected_that_player_most(words, is_quoted):
    told = why(swung({"say": words, "belief": {"0": 0.8, "2": 0.1}}), ADA)
    assert (f"Ben had said: {words}" in told) == is_quoted


def test_a_vote_that_could_not_have_caught_the_mole_is_not_told():
    assert not any("Cleo" in each for each in why(match(BEN_EJECTED), CLEO))


def test_a_vote_that_could_have_caught_the_mole_is_told():
    events = match({ADA: BEN, BEN: ADA, CLEO: SKIP, DEV: ADA, ELI: SKIP})
    assert "In vote 1, Cleo's vote could have ejected Ada." in why(events, CLEO)


def test_an_accusation_that_its_speaker_dropped_is_not_quoted():
    position = night(opening(), FAY)
    for words in ("I suspect Ada.", "I suspect Ben."):
        for _ in range(5):
            (seat,) = position.asks
            said = {"action": "speak", "say": words if seat == CLEO else "Hm."}
            position = after(position, {seat: said})
    assert why(vote(position, CAUGHT).events, ADA) == []
