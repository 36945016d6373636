"""An edit that a review suggests: finding its place, making it, undoing it."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import regex

from moderation.rules.scripts import SPACED
from players.reading.sentences import gap_after

# A model seldom copies these as they were typed.
ALIKE = {mark: f"[{kind}]" for kind in ("'‘’", '"“”„', "-–—") for mark in kind}
INSIDE_A_WORD = rf"(?<={SPACED})(?={SPACED})"
BULLET = r"[ \t]*(?:[-*•]|\d+[.)])?[ \t]*"


class DoesNotFit(Exception):
    """The edit cannot be made or undone in this text. The message tells the coach why."""


@dataclass(frozen=True)
class Splice:
    at: int
    removed: str
    added: str

    def made_in(self, body: str) -> str:
        return body[: self.at] + self.added + body[self.at + len(self.removed) :]

    def undone_in(self, body: str) -> str:
        """Undo the splice in a text that may have changed elsewhere since. Raises DoesNotFit."""
        found = [at for at in range(len(body) + 1) if body.startswith(self.added, at)]
        if not found:
            raise DoesNotFit("You have changed the words there since, so nothing was undone.")
        at = min(found, key=lambda start: abs(start - self.at))
        return Splice(at, self.added, self.removed).made_in(body)


def places_of(quote: str, body: str) -> list[tuple[int, int]]:
    """Return the spans of a quote as whole words, whatever its quotes, dashes and spacing."""
    words = ("".join(ALIKE.get(c) or regex.escape(c) for c in word) for word in quote.split())
    if not (pattern := r"\s+".join(words)):
        return []
    whole = f"(?!{INSIDE_A_WORD}){pattern}(?!{INSIDE_A_WORD})"
    return [found.span() for found in regex.finditer(whole, body, overlapped=True)]


def pinned_edit(old: str, new: str, body: str) -> tuple[str, str]:
    """Return the edit in the text's own spelling, with enough context to fit only one place.

    Both are empty if `old` is not in the text, or if the text has the edit already.
    """
    if not old:
        return "", new
    if not (places := _left_to_change(old, new, body)):
        return "", ""
    start, end = places[0]
    edited = _replacing(start, end, new, body).made_in(body)
    old = body[start:end]
    while not _is_made_once(old, new, body, edited):
        if old == body:
            return "", ""
        start, end = _with_next_lines(start, end, body)
        old, new = body[start:end].strip(), edited[start : len(edited) - len(body) + end].strip()
    return old, new


def _is_made_once(old: str, new: str, body: str, edited: str) -> bool:
    return len(_left_to_change(old, new, body)) == 1 and not _left_to_change(old, new, edited)


def _left_to_change(old: str, new: str, body: str) -> list[tuple[int, int]]:
    """Return the spans of `old`, except where it is a part of `new`."""
    made = places_of(new, body)
    if places_of(old, new) and places_of(new, old):
        # The edit changes only punctuation or spacing.
        made = [(start, end) for start, end in made if body[start:end] == new]
    return [(a, b) for a, b in places_of(old, body) if not any(c <= a and b <= d for c, d in made)]


def is_made(old: str, new: str, body: str) -> bool:
    return bool(places_of(new, body)) and not _left_to_change(old, new, body)


def splice_for(old: str, new: str, body: str) -> Splice:
    """Return the splice that replaces `old` with `new`, or appends `new`. Raises DoesNotFit."""
    if is_made(old, new, body):
        raise DoesNotFit("This edit is already in the playbook below.")
    if not old:
        return Splice(len(body), "", gap_after(body) + new)
    if not (left := _left_to_change(old, new, body)):
        raise DoesNotFit(
            "The playbook below does not have the words to change, so it is as it was."
        )
    if len(left) > 1:
        raise DoesNotFit("The playbook below has those words more than once, so it is as it was.")
    return _replacing(*left[0], new, body)


def with_line(body: str, line: str) -> str:
    """Return a playbook with a line added at its end, where it is read as it is written."""
    return body + gap_after(body) + line


def splice_between(body: str, edited: str) -> Splice:
    """Return the splice of whole lines that turns one text into another that differs."""
    old, new = body.splitlines(keepends=True), edited.splitlines(keepends=True)
    changes = [op for op in SequenceMatcher(None, old, new).get_opcodes() if op[0] != "equal"]
    start, (_, _, old_end, _, new_end) = changes[0][1], changes[-1]
    at = len("".join(old[:start]))
    return Splice(at, "".join(old[start:old_end]), "".join(new[start:new_end]))


def _replacing(start: int, end: int, new: str, body: str) -> Splice:
    if new:
        return Splice(start, body[start:end], new)
    head, tail = body[:start], body[end:]
    line_start = head.rfind("\n") + 1
    ends_its_line = tail[:1] in ("", "\n")
    if ends_its_line and regex.fullmatch(BULLET, head[line_start:]):
        head, tail = head[:line_start], tail[1:]
    elif ends_its_line:
        head = head.rstrip(" ")
    else:
        tail = tail.lstrip(" ")
    head, tail = head if tail else head.rstrip(), tail if head else tail.lstrip("\n")
    # A deletion takes in a line beside it, by which its place can be found again.
    before = "" if tail else head.rpartition("\n")[2]
    after = tail[: _with_next_lines(0, len(tail) - len(tail.lstrip()), tail)[1]]
    at = len(head) - len(before)
    return Splice(at, body[at : len(body) - len(tail) + len(after)], before + after)


def _with_next_lines(start: int, end: int, body: str) -> tuple[int, int]:
    last = body.find("\n", end + 1)
    return body.rfind("\n", 0, max(0, start - 1)) + 1, len(body) if last < 0 else last
