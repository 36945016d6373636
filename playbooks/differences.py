"""Word-level differences between two texts."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

# Not difflib, which takes minutes over a playbook of one repeated word.
from rapidfuzz.distance import Indel

# Space stays with the word before it, so that two texts never match on spaces alone.
PIECE = re.compile(r"\w+[^\S\n]*|[^\w\s][^\S\n]*|\s")


@dataclass(frozen=True)
class Run:
    change: Literal["same", "removed", "added"]
    words: str


def word_differences(old: str, new: str) -> list[Run]:
    before, after = PIECE.findall(old), PIECE.findall(new)
    runs = []
    for is_same, group in groupby(Indel.opcodes(before, after), lambda op: op.tag == "equal"):
        ops = list(group)
        removed = "".join(before[ops[0].src_start : ops[-1].src_end])
        added = "".join(after[ops[0].dest_start : ops[-1].dest_end])
        runs += [Run("same", added)] if is_same else [Run("removed", removed), Run("added", added)]
    return [run for run in runs if run.words]
