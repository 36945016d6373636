"""Word-level differences between two texts."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

# Space stays with the word before it, so that two texts never match on spaces alone.
PIECE = re.compile(r"\w+[^\S\n]*|[^\w\s][^\S\n]*|\s")


@dataclass(frozen=True)
class Run:
    change: Literal["same", "removed", "added"]
    words: str


def word_differences(old: str, new: str) -> list[Run]:
    before, after = PIECE.findall(old), PIECE.findall(new)
    runs = []
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 1500)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = "".join(before[old_start:old_end]), "".join(after[new_start:new_end])
        runs += (
            [Run("same", added)]
            if tag == "equal"
            else [Run("removed", removed), Run("added", added)]
        )
    return [run for run in runs if run.words]
