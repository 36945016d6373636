"""Writing a wording that the editor offers into a playbook."""

import re
from collections.abc import Iterator, Sequence

from playbooks.suggested_edits import with_line
from players.reader import ReadSentence, read_playbook
from referee.game import Game

LIST_MARKER = re.compile(r"[\s>]*(?:(?:[-*+•]|(?:\d+|[a-z])[.)])\s+)?")


def stands_below(
    game: Game, wording: str, sentence: ReadSentence, sentences: Sequence[ReadSentence]
) -> bool:
    """Whether a wording is anywhere below a sentence, or right below it with another number."""
    first, *_ = read_playbook(game, wording).sentences
    room = sum(each.last_line == sentence.last_line for each in sentences)
    return any(
        each.text == first.text
        or (each.line <= sentence.last_line + room and _orders([each]) == _orders([first]))
        for each in sentences
        if each.line > sentence.last_line and each.tactics
    )


def _orders(sentences: Sequence[ReadSentence]) -> list[set[tuple[str, str]]]:
    """Return each sentence's orders, without the conditions that a heading may add."""
    return [{(tactic.key, tactic.target) for tactic in each.tactics} for each in sentences]


def with_wording(game: Game, body: str, wording: str, under: str = "", line: int = 0) -> str:
    """Write a wording under the sentence `under` that is nearest to `line`.

    It goes at the end if there it would not be followed, or would change what other lines mean.
    """
    own = [each for each in read_playbook(game, body).sentences if each.text == under]
    sentence = min(own, key=lambda each: abs(each.line - line), default=None)
    texts = _ways_to_write(body.split("\n"), wording, sentence) if sentence else ()
    fitting = (text for text in texts if _adds_only(game, body, text, wording))
    return next(fitting, with_line(body, wording))


def _ways_to_write(lines: list[str], wording: str, under: ReadSentence) -> Iterator[str]:
    above, below = lines[: under.last_line + 1], lines[under.last_line + 1 :]
    marker = LIST_MARKER.match("".join(lines[under.line : under.line + 1]))
    assert marker
    yield "\n".join([*above, marker[0] + wording, *below])
    # Under a line with no full stop, the wording can be taken for the rest of that sentence.
    yield "\n".join([*above, f"- {wording}", *below])
    if above[-1][-1:].isalnum():
        yield "\n".join([*above[:-1], f"{above[-1]}.", marker[0] + wording, *below])


def _adds_only(game: Game, before: str, after: str, wording: str) -> bool:
    """Whether the wording is followed, and every other sentence is read as it was."""
    old, new, added = (read_playbook(game, text).sentences for text in (before, after, wording))
    return any(
        _orders(new[at : at + len(added)]) == _orders(added)
        and _meanings(old) == _meanings((*new[:at], *new[at + len(added) :]))
        for at in range(len(old) + 1)
    )


def _meanings(sentences: tuple[ReadSentence, ...]) -> list[tuple[bool, list[str]]]:
    return [(each.is_heading, [tactic.meaning for tactic in each.tactics]) for each in sentences]
