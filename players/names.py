"""What a model calls each player, in its prompt and in its reply."""

from collections import Counter

from referee.shapes import Json, Names, Seat

# These names go into a schema, and strict servers refuse one whose strings need escaping.
_PLAIN = str.maketrans({'"': "'", "\\": "/"})


def model_names(names: Names) -> list[str]:
    """Return a distinct name for each seat. Where two share one, a seat number is added."""
    plain = [" ".join(name.translate(_PLAIN).split()) for name in names]
    uses = Counter(name.casefold() for name in plain)
    numbered = [f"{name} (seat {seat})" for seat, name in enumerate(plain)]
    # As a key of "belief", a name such as "$ref" would pass for a keyword of the schema.
    called = [
        numbered[seat] if uses[name.casefold()] > 1 or name.startswith("$") else name
        for seat, name in enumerate(plain)
    ]
    return called if len({name.casefold() for name in called}) == len(called) else numbered


def seat_called(given: Json, names: Names) -> Seat | None:
    """Return the seat with this whole name, in any case. `names` come from `model_names`."""
    if not isinstance(given, str):
        return None
    seats = {name.casefold(): seat for seat, name in enumerate(names)}
    return seats.get(given.strip().strip('"').casefold())
