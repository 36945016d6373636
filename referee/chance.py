"""Luck without state: each draw is a hash of the seed and a place in the game."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    return secrets.randbits(128)


def _hashed(key: str) -> bytes:
    return blake2b(key.encode(), digest_size=16).digest()


@dataclass(frozen=True, slots=True)
class Chance:
    """A match's luck. Two runs of one seed keep the same luck, even after their moves differ."""

    seed: int

    def draw(self, *place: str | int) -> int:
        """Return 128 random bits for a place, so that a remainder has no measurable bias."""
        return int.from_bytes(_hashed("/".join(map(str, (self.seed, *place)))))

    def below(self, limit: int, *place: str | int) -> int:
        return self.draw(*place) % limit

    def pick(self, options: Sequence[T], *place: str | int) -> T:
        return options[self.below(len(options), *place)]

    def shuffled(self, items: Iterable[T], *place: str | int) -> list[T]:
        within = "/".join(map(str, (self.seed, *place)))
        ranked = sorted(enumerate(items), key=lambda pair: _hashed(f"{within}/{pair[0]}"))
        return [item for _, item in ranked]

    def branch(self, *place: str | int) -> "Chance":
        """Return a separate Chance, from which the match's luck cannot be worked out."""
        return Chance(self.draw("branch", *place))
