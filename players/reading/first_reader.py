"""How a version with no stored reading is read. It must never change, faults and all."""

import re
from collections.abc import Iterator
from functools import lru_cache

from players.reading.fixed_wordings import recognise
from referee.bots.tactics import Tactics, by_identity
from referee.game import Game

_LINE_BREAK = re.compile(r"\r\n|[\r\n\v\f\u2028\u2029]")
_BREAK = re.compile(r"(?:(?<=[.!?;])|(?<=[.!?][\"'”’]))\s++(?!(?i:unless|except|but)\b)")
_MARKER = re.compile(r"^(?:[^\w\"“‘']|\d+[.)](?!\d)|(?:[a-zA-Z]|[ivx]+)[.)](?:\s|$)|o\t)+")
_QUOTED = re.compile(r"[\"“„][^\"“”\n]+[\"”“]|(?<!\w)['‘](?:[^'‘’\n]|\b['’]\b)+['’](?!\w)")


@lru_cache(maxsize=1024)
def read_fixed_wordings(game: Game, playbook: str) -> Tactics:
    pieces = (piece for line in _LINE_BREAK.split(playbook) for piece in _pieces(line))
    return by_identity(filter(None, (recognise(game, _MARKER.sub("", p).strip()) for p in pieces)))


def _pieces(line: str) -> Iterator[str]:
    quotations = [found.span() for found in _QUOTED.finditer(line) if line[: found.start()].strip()]
    start = 0
    for gap in _BREAK.finditer(line):
        if not any(left < gap.start() < right for left, right in quotations):
            yield line[start : gap.start()]
            start = gap.end()
    yield line[start:]
