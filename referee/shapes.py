"""Plain data, and checks of its shape for input that nobody has vouched for."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, TypeGuard

Seat: TypeAlias = int
Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Json]
Setup: TypeAlias = Mapping[str, Json]
Names: TypeAlias = Sequence[str]


class BadSetup(ValueError):
    """A setup with the wrong shape or range. The message says what is expected."""


def is_whole(value: Json, least: int, most: int) -> TypeGuard[int]:
    # `type`, because isinstance would take True for 1.
    return type(value) is int and least <= value <= most


def is_wholes(value: Json, length: int, least: int, most: int) -> bool:
    return (
        isinstance(value, list)
        and len(value) == length
        and all(is_whole(item, least, most) for item in value)
    )


def require(holds: bool, expectation: str) -> None:
    if not holds:
        raise BadSetup(expectation)
