"""These clients' moves, in the referee's words."""

from agents.names import name_key, tidy_name
from api.mafia_routes.state import ACTIONS, phase_of, targets_of
from matches.outside import NotYourTurn, Place
from referee.inner import INNER_WORDS, SUSPICIONS
from referee.moves import IllegalMove
from referee.shapes import Json, JsonObject

SKIP = "skip"


def as_move(route: str, sent: JsonObject, place: Place) -> JsonObject:
    phase = phase_of(place.match, place.view.events)
    if not place.ask or ACTIONS[phase][1] != route:
        raise NotYourTurn(f"The phase is {phase}, and you have no {route} to make in it.")
    private = {name: sent.get(name) for name in ("think", *INNER_WORDS)}
    if route == "turn":
        if not isinstance(sent.get("speak"), str):
            raise IllegalMove('"speak" must be text')
        suspicions = _by_seat(sent.get(SUSPICIONS), place)
        return {"action": "speak", "say": sent["speak"], SUSPICIONS: suspicions, **private}

    named, legal = sent.get("target"), targets_of(place.ask)
    if SKIP in place.ask.actions and isinstance(named, str) and named.strip().lower() == SKIP:
        return {"action": SKIP, **private}
    if (seat := _seat_named(named, place)) not in legal:
        raise IllegalMove(
            f'"target" must be one of: {", ".join(place.view.names[s] for s in legal)}'
        )
    return {"action": next(iter(place.ask.actions)), "target": seat, **private}


def _seat_named(name: Json, place: Place) -> int | None:
    seats = {name_key(each): seat for seat, each in enumerate(place.view.names)}
    return seats.get(name_key(tidy_name(name))) if isinstance(name, str) else None


def _by_seat(suspicions: Json, place: Place) -> JsonObject:
    given = suspicions if isinstance(suspicions, dict) else {}
    return {str(_seat_named(name, place)): degree for name, degree in given.items()}
