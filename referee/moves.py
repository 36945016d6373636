"""A move, and the one way from untrusted JSON to a legal one."""

import json
import re
from dataclasses import dataclass, field
from typing import TypeAlias

from referee.asks import Ask
from referee.beliefs import BELIEF_FIELDS, beliefs_from, degrees_from
from referee.events import Audience, Event
from referee.inner import (
    INNER_LIMIT,
    INNER_WORDS,
    NOTE,
    NOTE_LIMIT,
    PRIVATE_FIELDS,
    SUSPICIONS,
    as_words,
)
from referee.shapes import Json, JsonObject, Seat

SAY_LIMIT = 500
THINK_LIMIT = 1000
QUOTE_LIMIT = 80
IDLE_FIELDS = ("say", *BELIEF_FIELDS, *PRIVATE_FIELDS)
"""The fields of a move that the rules never act on."""

# Control characters and lone surrogates, which a database or a terminal would choke on.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class IllegalMove(ValueError):
    """The message names the rule that was broken."""


@dataclass(frozen=True, slots=True)
class Move:
    action: str
    arguments: JsonObject = field(default_factory=dict)
    say: str = ""
    think: str = ""
    inner: JsonObject = field(default_factory=dict)
    """As private as `think`: see referee/inner.py."""
    beliefs: JsonObject = field(default_factory=dict)
    """Secret until the match ends: see referee/beliefs.py."""

    def __getitem__(self, name: str) -> Json:
        return self.arguments[name]

    def event(self, seat: Seat, audience: Audience) -> Event:
        said = {"say": self.say} if self.say else {}
        return Event(self.action, audience, {**self.arguments, **said}, seat)

    def as_json(self) -> JsonObject:
        said = {"say": self.say} if self.say else {}
        return {"action": self.action, **self.arguments, **said, **self.beliefs, **self.private}

    @property
    def private(self) -> JsonObject:
        return {"think": self.think, **self.inner} if self.think else self.inner


@dataclass(frozen=True, slots=True)
class NoMove:
    """The seat gave no legal move, so the game's default stands in."""

    cause: str = "no move came in time"


Answer: TypeAlias = Move | NoMove


def parse(ask: Ask, raw: Json) -> Move:
    """Return the legal move in untrusted JSON, or raise IllegalMove.

    Only `action` and its argument act. Other fields are words, or are ignored.
    """
    if not isinstance(raw, dict):
        raise IllegalMove('a move must be one JSON object with an "action"')
    action = raw.get("action")
    if not isinstance(action, str) or action not in ask.actions:
        raise IllegalMove(_action_rule(ask, action))
    arguments = {}
    if argument := ask.actions[action]:
        value = _without_point_zero(raw.get(argument.name))
        if not argument.allows(value):
            raise IllegalMove(f'{action} needs "{argument.name}": {argument.rule()}')
        arguments[argument.name] = value
    say = _words(raw.get("say"), "say", SAY_LIMIT) if ask.talk else ""
    think = _words(raw.get("think"), "think", THINK_LIMIT)
    inner = _inner(ask, raw) if ask.inner_words else {}
    if note := _words(as_words(raw.get(NOTE)), NOTE, NOTE_LIMIT):
        inner[NOTE] = note
    beliefs = beliefs_from(raw, ask.topics, ask.suspects, has_message=bool(say))
    return Move(action, arguments, say, think, inner, beliefs)


def shown(raw: Json) -> str:
    """Return a move as an error message quotes it: short, and without its words."""
    if isinstance(raw, dict):
        raw = {name: value for name, value in raw.items() if name not in IDLE_FIELDS}
    try:
        text = json.dumps(raw)
    except RecursionError:
        return "..."
    return text if len(text) <= QUOTE_LIMIT else f"{text[:QUOTE_LIMIT]}..."


def _without_point_zero(value: Json) -> Json:
    """Turn 2.0 into 2. To JSON Schema both are integers, so a model may send either."""

    def whole(number: Json) -> Json:
        return int(number) if isinstance(number, float) and number.is_integer() else number

    return list(map(whole, value)) if isinstance(value, list) else whole(value)


def _action_rule(ask: Ask, action: Json) -> str:
    if isinstance(action, str) and action in ask.barred:
        return ask.barred[action]
    return f'"action" must be one of: {", ".join(ask.actions)}'


def _inner(ask: Ask, raw: JsonObject) -> JsonObject:
    inner: JsonObject = {
        name: _words(as_words(raw.get(name)), name, INNER_LIMIT) for name in INNER_WORDS
    }
    inner[SUSPICIONS] = degrees_from(raw.get(SUSPICIONS), ask.suspects)
    return {name: value for name, value in inner.items() if value}


def _words(text: Json, name: str, limit: int) -> str:
    if text is None:
        return ""
    if not isinstance(text, str):
        raise IllegalMove(f'"{name}" must be text')
    return UNSTORABLE.sub("", text).strip()[:limit].rstrip()
