"""Matches and reviews that a capable model wrote, which the checks were not fitted to."""

import json
from pathlib import Path

import pytest

from coaching.reviewer.checking import checked
from coaching.reviewer.record import Record
from players.turn import Texts
from referee.match_file import MatchFile

FOLDER = Path(__file__).parent / "matches"
each_match = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))


def load(name):
    stored = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    match = MatchFile.from_json(stored)
    events = match.final_position().events
    return Record(match.game, events, 0, stored["names"], Texts(**stored["texts"])), stored[
        "review"
    ]


@each_match
def test_what_decided_the_match_survives_the_check(name):
    record, review = load(name)
    kept = checked(review, record)
    assert [point["why"] for point in kept["decided"]] == [p["why"] for p in review["decided"]]
    assert kept["edit"]["new"] == review["edit"]["new"]


@each_match
def test_a_quote_with_one_word_changed_costs_its_point(name):
    record, review = load(name)
    for point in review["decided"]:
        point["quote"] = " ".join([*point["quote"].split()[:-1], "marmalade"])
    assert checked(review, record)["decided"] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("deal-bluff-believed", "Corvin pretended to want the hat."),
        ("mole-swings-the-table", "had said:"),
    ],
)
def test_the_story_of_a_models_match_tells_its_talk(name, words):
    record, _ = load(name)
    story = record.game.review(record.events, record.seat, record.names, 0)
    assert any(words in fact.text for fact in (story.happened, *story.why))
