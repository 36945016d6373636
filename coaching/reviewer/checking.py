"""A reviewer's reply, less each point that the match does not bear out.

The result is what is stored. It points at moves, messages and playbook lines, and copies none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from coaching.reviewer import prompt
from coaching.reviewer.prose import LONGEST, ProseCheck, has_link, telling_words
from coaching.reviewer.quotes import span_of, words_of
from coaching.reviewer.record import Record
from players.plain_text import without_emphasis
from referee.beliefs import BELIEF, CLAIM
from referee.events import Event
from referee.shapes import Json, JsonObject

LEAST_NEW = 0.3
"""The share of an edit's telling words that no one line of the playbooks may have already."""


def checked(reply: JsonObject, record: Record) -> JsonObject:
    """Return the points that pass, which is an empty object if none does."""
    checker = _Checker(record)
    found = {
        "decided": list(checker.deciding(reply.get("decided")))[: prompt.MOST_DECIDING],
        "bluffs": list(checker.bluffs(reply.get("bluffs")))[: prompt.MOST_BLUFFS],
        "lines": list(checker.lines(reply.get("lines"))),
        "edit": checker.edit(reply.get("edit")),
    }
    return found if any(found.values()) else {}


def fingerprint(move: Event) -> int:
    """Return a number that changes if the move's message is later hidden or altered."""
    return crc32(move.say.encode(errors="replace"))


@dataclass(frozen=True)
class _Checker:
    record: Record

    @cached_property
    def prose(self) -> ProseCheck:
        return ProseCheck(self.record)

    def deciding(self, given: Json) -> Iterator[JsonObject]:
        for fields in _each_once(given, "move"):
            move, quote = self.record.moves.get(fields["move"]), _text(fields, "quote")
            if not (move and (point := self._point(move, _text(fields, "why")))):
                continue
            if not quote:
                yield point
            elif (span := span_of(quote, move.say)) and not has_link(move.say[slice(*span)]):
                yield point | {"quote": list(span)}

    def bluffs(self, given: Json) -> Iterator[JsonObject]:
        for fields in sorted(_each_once(given, "move"), key=lambda fields: fields["move"]):
            move, verdict = self.record.moves.get(fields["move"]), fields.get("verdict")
            if not (move and verdict in self._bluff_verdicts(move)):
                continue
            if point := self._point(move, _text(fields, "why")):
                yield point | {"verdict": verdict}

    def lines(self, given: Json) -> Iterator[JsonObject]:
        for fields in sorted(_each_once(given, "line"), key=lambda fields: fields["line"]):
            line, verdict = self.record.lines.get(fields["line"]), fields.get("verdict")
            if not (line and verdict in prompt.LINE_VERDICTS):
                continue
            judged = {"line": list(line), "verdict": verdict}
            move = self.record.moves.get(_number(fields, "move"))
            if verdict == prompt.NEVER_MET:
                yield judged
            elif not (move and self.record.can_be_judged(move)):
                continue
            elif verdict == prompt.FOLLOWED:
                yield judged | _reference(move)
            elif point := self._point(move, _text(fields, "why")):
                yield judged | point

    def edit(self, fields: Json) -> JsonObject | None:
        if not isinstance(fields, dict):
            return None
        new, why, number = _text(fields, "new"), _text(fields, "why"), _number(fields, "line")
        line = self.record.lines.get(number)
        if not words_of(new) or len(new) > LONGEST or (number and not line):
            return None
        if has_link(new) or self.prose.borrows(new) or not self.prose.passes(why, None):
            return None
        if self._is_said_already(new, instead_of=number):
            return None
        # The editor changes the game's playbook, which has the last word over the general one.
        replaced = list(line) if line and line.text == "playbook" else None
        return {"line": replaced, "new": new, "why": why}

    def _point(self, move: Event, why: str) -> JsonObject | None:
        if self.record.is_for_the_reviewer(move) or not self.prose.passes(why, move):
            return None
        return _reference(move) | {"why": why}

    def _bluff_verdicts(self, move: Event) -> tuple[str, ...]:
        """Return the verdicts that the stated beliefs leave open. A believed bluff can backfire."""
        if bluff := self.record.bluff_at(move):
            is_doubted = bluff.worked is False
            return (prompt.BACKFIRED, prompt.NEITHER) if is_doubted else prompt.BLUFF_VERDICTS
        stated = self.record.stated_at(move)
        is_sincere = CLAIM in stated or isinstance(stated.get(BELIEF), dict)
        return prompt.BLUFF_VERDICTS if move.was_heard and not is_sincere else ()

    def _is_said_already(self, new: str, instead_of: int) -> bool:
        words = telling_words(new)
        for number, line in self.record.lines.items():
            old = line.words(self.record.texts)
            fresh = words - telling_words(old)
            # One changed word can be the whole of an edit to the line that it replaces.
            is_like = number != instead_of and len(fresh) < LEAST_NEW * len(words)
            if is_like or words_of(new) == words_of(old):
                return True
        return False


def _reference(move: Event) -> JsonObject:
    return {"step": move.step, "seat": move.seat, "message": fingerprint(move)}


def _each_once(given: Json, key: str) -> list[JsonObject]:
    """Return the objects of a list that have a number under `key`, the first for each number."""
    found: dict[int, JsonObject] = {}
    for fields in given if isinstance(given, list) else []:
        if isinstance(fields, dict) and _number(fields, key):
            found.setdefault(fields[key], fields)
    return list(found.values())


def _number(fields: JsonObject, name: str) -> int:
    value = fields.get(name)
    return value if type(value) is int else 0


def _text(fields: JsonObject, name: str) -> str:
    """Return a field as one line of printable text, which any database can store."""
    value = fields.get(name)
    line = " ".join(value.split()) if isinstance(value, str) else ""
    return without_emphasis("".join(filter(str.isprintable, line)))
