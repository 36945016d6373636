"""What a Deal bot hears in a message: the speaker's claims about its own values, and threats."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import MappingProxyType

from deal.pile import ITEMS

THREAT = re.compile(r"\b(?:final|last offer|walk|or else|leave it)\b")
SPURNING = re.compile(r"worthless|useless|no use|junk|nothing to me|don't (?:care|want|need)")
WANTING = re.compile(r"\bi (?:really )?(?:love|want|need|value)\b|matters? most")


@dataclass(frozen=True)
class Heard:
    """Items are indexes into `ITEMS`. `most` is among `wants`, and `points` are for one item."""

    wants: frozenset[int] = frozenset()
    spurns: frozenset[int] = frozenset()
    most: int | None = None
    points: Mapping[int, int] = field(default_factory=lambda: MappingProxyType({}), hash=False)
    is_threat: bool = False


@lru_cache(maxsize=4096)
def heard(message: str) -> Heard:
    text = message.lower()
    wants: set[int] = set()
    spurns: set[int] = set()
    most = None
    for clause in re.split(r"[.,;!]", text):
        named = [index for index, item in enumerate(ITEMS) if item in clause]
        if SPURNING.search(clause):
            spurns.update(named)
        elif WANTING.search(clause):
            wants.update(named)
            if "most" in clause and len(named) == 1:
                most = named[0]
    return Heard(frozenset(wants), frozenset(spurns), most, is_threat=bool(THREAT.search(text)))
