"""Translating a Mafia client's move into the referee's form."""

from agents.names import name_key, tidy_name
from api.mafia_routes.state import ACTIONS, phase_asking, targets_of
from matches.outside import NotYourTurn
from referee.asks import Ask
from referee.beliefs import BELIEF, BLUFFING
from referee.inner import INNER_WORDS, SUSPICIONS
from referee.moves import IllegalMove
from referee.shapes import Json, JsonObject, Names

SKIP = "skip"
NO_BLUFF = ("", "no", "none", "false", "null", "n/a", "no bluff", "not bluffing")


def as_move(route: str, sent: JsonObject, ask: Ask, names: Names) -> JsonObject:
    phase = phase_asking(ask)
    if ACTIONS[phase][1] != route:
        raise NotYourTurn(f"The phase is {phase}, and you have no {route} to make in it.")
    private = {name: sent.get(name) for name in ("think", *INNER_WORDS)}
    if route == "turn":
        if not isinstance(sent.get("speak"), str):
            raise IllegalMove('"speak" must be text')
        belief, is_bluff = _by_seat(sent.get(SUSPICIONS), names), _is_bluff(sent.get("bluff"))
        if isinstance(private["bluff"], bool):
            del private["bluff"]
        stated = {BELIEF: belief, BLUFFING: is_bluff}
        return {"action": "speak", "say": sent["speak"], **stated, **private}

    named, legal = sent.get("target"), targets_of(ask)
    if (seat := _seat_named(named, names)) in legal:
        return {"action": next(iter(ask.actions)), "target": seat, **private}
    if SKIP in ask.actions and isinstance(named, str) and named.strip().lower() == SKIP:
        return {"action": SKIP, **private}
    raise IllegalMove(f'"target" must be one of: {", ".join(names[each] for each in legal)}')


def _is_bluff(bluff: Json) -> bool:
    """Clients send true, or the bluff in words. Some fill the field with "none"."""
    return bluff.strip(" .").lower() not in NO_BLUFF if isinstance(bluff, str) else bluff is True


def _seat_named(name: Json, names: Names) -> int | None:
    seats = {name_key(each): seat for seat, each in enumerate(names)}
    return seats.get(name_key(tidy_name(name))) if isinstance(name, str) else None


def _by_seat(suspicions: Json, names: Names) -> JsonObject:
    given = suspicions if isinstance(suspicions, dict) else {}
    return {str(_seat_named(name, names)): degree for name, degree in given.items()}
