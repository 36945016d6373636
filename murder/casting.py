"""From a setup to every seat's role in every round."""

from typing import TypeAlias

from referee.chance import Chance
from referee.shapes import Json, Seat, Setup, is_whole, require

CITIZEN, DETECTIVE, MURDERER = ROLES = ("citizen", "detective", "murderer")
USUAL_SEATS, USUAL_ROUNDS = 6, 5
TABLE_SIZES = range(4, 9)
FURTHER_SEATS = {6: 1, 7: 1, 8: 2}
FURTHER_ROLES = (CITIZEN, CITIZEN, MURDERER, DETECTIVE)

Cast: TypeAlias = tuple[str, ...]
"""One round's roles, by seat."""


def casts_of(setup: Setup, chance: Chance) -> tuple[Cast, ...]:
    """Return each round's roles, from the setup or else drawn by the seed. Raises BadSetup."""
    seats, rounds = setup.get("seats", USUAL_SEATS), setup.get("rounds", USUAL_ROUNDS)
    require(is_whole(seats, 4, 8), '"seats" must be a whole number from 4 to 8')
    require(is_whole(rounds, 1, 5), '"rounds" must be a whole number from 1 to 5')
    given = setup.get("roles")
    if given is None:
        return tuple(_draw(seats, chance.branch("cast", number)) for number in range(rounds))
    require(
        _is_list(given, rounds)
        and all(_is_list(cast, seats) and all(role in ROLES for role in cast) for cast in given),
        f'"roles" must hold a list for each round, with one of these for each of the {seats} '
        f"seats: {', '.join(ROLES)}",
    )
    return tuple(map(tuple, given))


def murderers_in(cast: Cast) -> tuple[Seat, ...]:
    return tuple(seat for seat, role in enumerate(cast) if role == MURDERER)


def _is_list(value: Json, length: int) -> bool:
    return isinstance(value, list) and len(value) == length


def _draw(seats: int, chance: Chance) -> Cast:
    roles = [MURDERER, DETECTIVE]
    for further in range(FURTHER_SEATS.get(seats, 0)):
        role = chance.pick(FURTHER_ROLES, "further", further)
        roles.append(role if roles.count(role) < 2 else CITIZEN)
    return tuple(chance.shuffled(roles + [CITIZEN] * (seats - len(roles)), "seats"))
