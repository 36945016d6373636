"""Night choices, made at once and in secret."""

from collections.abc import Collection, Iterable, Mapping

from referee.asks import Ask, Target
from referee.chance import Chance
from referee.events import EVERYONE, Event
from referee.moves import Move
from referee.shapes import Seat, Setup, is_whole, require


def night_ask(action: str, targets: Iterable[Seat]) -> Ask:
    return Ask({action: Target(tuple(targets))}, secret=True)


def spared_in(
    setup: Setup, seats: int, victims: Collection[Seat]
) -> tuple[tuple[Seat, ...], list[Event]]:
    """Return the seats that nobody may put out on the first night, and any news of that."""
    spared = setup.get("spared", [])
    require(
        isinstance(spared, list)
        and all(is_whole(seat, 0, seats - 1) for seat in spared)
        and any(seat not in spared for seat in victims),
        '"spared" must be a list of seats that leaves the first night a victim',
    )
    return tuple(spared), [Event("spared", EVERYONE, {"seats": spared})] if spared else []


def targets_of(moves: Mapping[Seat, Move | None], action: str) -> dict[Seat, Seat]:
    """Return the target of each seat that chose this action."""
    return {seat: move["target"] for seat, move in moves.items() if move and move.action == action}


def victim_of(
    moves: Mapping[Seat, Move | None], action: str, chance: Chance, *place: str | int
) -> Seat | None:
    """Return the killers' target. Where they differ, the seed picks one."""
    named = sorted(set(targets_of(moves, action).values()))
    return chance.pick(named, action, *place) if named else None
