"""Writing a wording that the editor offers into a playbook."""

import re

from playbooks.suggested_edits import with_line
from players.reader import ReadSentence, read_playbook
from referee.game import Game

LIST_MARKER = re.compile(r"[\s>]*(?:(?:[-*+•]|\d+[.)])\s+)?")


def is_reading_of(game: Game, wording: str, sentence: ReadSentence) -> bool:
    """Whether a sentence gives a wording's orders, with any number, name or condition."""
    orders = {(each.key, each.target) for each in read_playbook(game, wording).tactics.values()}
    return bool(orders) and orders == {(each.key, each.target) for each in sentence.tactics}


def with_wording(game: Game, body: str, wording: str, under: str = "", line: int = 0) -> str:
    """Write a wording under the sentence `under` that is nearest to `line`, or else at the end."""
    own = [each for each in read_playbook(game, body).sentences if each.text == under]
    if not (sentence := min(own, key=lambda each: abs(each.line - line), default=None)):
        return with_line(body, wording)
    lines, after = body.split("\n"), sentence.last_line + 1
    marker = LIST_MARKER.match("".join(lines[sentence.line : sentence.line + 1]))
    assert marker
    return "\n".join([*lines[:after], marker[0] + wording, *lines[after:]])
