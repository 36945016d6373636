"""The pile, its splits, and the scenarios from which a match is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from operator import gt, mul, sub
from typing import NamedTuple, TypeAlias

from referee.phrases import counted, listed

ITEMS = ("book", "hat", "ball")
TYPES = ("books", "hats", "balls")
PILE_WORTH = 10
PILE_SIZES = range(5, 10)

Items: TypeAlias = tuple[int, ...]


class Scenario(NamedTuple):
    counts: Items
    values: tuple[Items, Items]


def worth(items: Sequence[int], values: Sequence[int]) -> int:
    return sum(map(mul, items, values))


def rest(counts: Sequence[int], keep: Sequence[int]) -> Items:
    return tuple(map(sub, counts, keep))


def gives_more(offer: Sequence[int], earlier: Sequence[int]) -> bool:
    """Return whether an offer gives more of any one type than an earlier offer did."""
    return any(map(gt, offer, earlier))


def all_valued(counts: Sequence[int], values: Sequence[int]) -> Items:
    return tuple(count if value else 0 for count, value in zip(counts, values, strict=True))


def shares(counts: Sequence[int]) -> Iterator[Items]:
    return product(*(range(count + 1) for count in counts))


@lru_cache(maxsize=1024)
def worths(counts: Items, values: Items) -> Mapping[Items, int]:
    """Return what each share of a pile is worth."""
    return {share: worth(share, values) for share in shares(counts)}


def in_words(items: Sequence[int]) -> str:
    return listed(counted(count, item) for count, item in zip(items, ITEMS, strict=True) if count)


def the(counts: Sequence[int], item_type: str) -> str:
    kind = TYPES.index(item_type)
    return f"the {ITEMS[kind] if counts[kind] == 1 else item_type}"


@cache
def valuations(counts: Items) -> tuple[Items, ...]:
    """Return every list of values that a player could hold for this pile."""
    candidates = product(*(range(PILE_WORTH // max(count, 1) + 1) for count in counts))
    return tuple(v for v in candidates if 0 in v and worth(counts, v) == PILE_WORTH)


@cache
def scenarios() -> tuple[Scenario, ...]:
    """Return every scenario, to draw from.

    Drawing a pile first would fail, since some have none.
    """
    piles = product(range(1, PILE_SIZES.stop), repeat=len(ITEMS))
    return tuple(
        Scenario(counts, (ours, theirs))
        for counts in piles
        if sum(counts) in PILE_SIZES
        for ours, theirs in permutations(valuations(counts), 2)
        if any(a and b for a, b in zip(ours, theirs, strict=True))
    )
