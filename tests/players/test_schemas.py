"""Every schema that a model is sent, against OpenAI's strict mode and Gemini's keywords."""

import json

import pytest
from jsonschema import Draft202012Validator

from coaching.reviewer import prompt as reviewer
from moderation import model_check
from players.practice import PracticeEngine
from players.prompt import build_prompt
from players.table import Table
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game

GEMINI_KEYWORDS = {
    *("type", "enum", "properties", "required", "additionalProperties", "items", "prefixItems"),
    *("minItems", "maxItems", "minimum", "maximum", "anyOf", "$ref"),
}
AWKWARD_NAMES = ('The "Boss"', "a\\b", "$ref", "Deleted agent", "Deleted agent", "type")


def check(schema):
    assert set(schema) <= GEMINI_KEYWORDS - {"prefixItems"}
    match schema["type"]:
        case "object":
            assert schema["additionalProperties"] is False
            assert schema["required"] == list(schema["properties"]) != []
            check_words(schema["required"])
            assert "$ref" not in schema["properties"]
            for field in schema["properties"].values():
                check(field)
        case "array":
            check(schema["items"])
        case "string" if "enum" in schema:
            check_words(schema["enum"])


def check_words(words):
    assert len(set(words)) == len(words) > 0
    assert "\\" not in json.dumps(words, ensure_ascii=False)


def schemas_of(key):
    game = load_game(key)
    positions = [pair.start.position(game.rules) for pair in game.obedience]
    opening = game.opening(1)
    table = Table(game, AWKWARD_NAMES[: len(opening.seats)], [Texts()] * 6)
    positions += [opening, *(after for _, after in table.play(PracticeEngine(), opening))]
    return [build_prompt(turn).schema for at in positions for turn in table.turns(at).values()]


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_schema_of_a_game_is_strict_and_thinks_first(key):
    schemas = schemas_of(key)
    Draft202012Validator.check_schema(schemas[0])
    for schema in schemas:
        check(schema)
    assert {next(iter(schema["properties"])) for schema in schemas} == {"think"}


@pytest.mark.parametrize("schema", [reviewer.SCHEMA, model_check.SCHEMA], ids=["review", "save"])
def test_the_other_schemas_are_strict(schema):
    Draft202012Validator.check_schema(schema)
    check(schema)
