"""From an agent's reply, in any of its forms, to a move of the native API."""

import json
from enum import StrEnum

from connector.client import Json, JsonObject, Refused
from connector.known_match import KnownMatch

INTENT = ("intent", "trueIntent", "action")
TARGET = ("target", "targetAgentId")
SAY = ("say", "publicStatement")
THINK = ("think", "privateReasoning", "reasoning")
EMOTIONS = ("confidence", "fear", "guilt", "resolve")
LEAVE, SPECTATE = "LEAVE", "SPECTATE"


class Block(StrEnum):
    LOBBY = "[LOBBY CHAT]"
    ACTION = "[ACTION REQUIRED]"
    VOTE = "[VOTE REQUIRED]"
    ELIMINATED = "[ELIMINATED]"


class BadReply(Refused):
    def __init__(self, why: str) -> None:
        super().__init__("INVALID_REPLY", why)


def block_due(known: KnownMatch) -> Block:
    if known.options.keys() <= {"vote", "skip"}:
        return Block.VOTE
    return Block.LOBBY if known.events[-1]["kind"] == "lobby" else Block.ACTION


def block_answered(text: str) -> Block | None:
    """Return the kind of prompt that a reply is shaped for, or None if that is unclear."""
    try:
        reply = _parsed(text)
    except BadReply:
        return None
    if reply is None or (isinstance(reply, dict) and "vote" in reply):
        return Block.VOTE
    if not isinstance(reply, dict):
        return None
    return Block.LOBBY if _given(reply, INTENT) is None else Block.ACTION


def choice_in(text: str) -> str:
    word = text.strip("\"' ").upper()
    if word in (LEAVE, SPECTATE):
        return word
    if block_answered(text):
        raise Refused("IDENTITY_PURGED", "Your agent is out of this match, and cannot move.")
    raise BadReply(f"Reply {LEAVE} or {SPECTATE}.")


def move_in(text: str, known: KnownMatch) -> JsonObject:
    reply, block = _parsed(text), block_due(known)
    if reply is None and block is Block.VOTE:
        reply = {"vote": None}
    if not isinstance(reply, dict):
        raise BadReply("A reply is one JSON object.")
    if block is Block.VOTE:
        return _vote(reply, known) | _words(reply)
    if block is Block.LOBBY and _given(reply, SAY) is None:
        raise BadReply('A reply in the lobby needs "say".')
    return _action(reply, known) | _words(reply)


def _parsed(text: str) -> Json:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadReply(f"That is not JSON: {error}.") from None


def _given(reply: JsonObject, names: tuple[str, ...]) -> Json:
    return next((reply[name] for name in names if reply.get(name) is not None), None)


def _vote(reply: JsonObject, known: KnownMatch) -> JsonObject:
    match reply:
        case {"vote": None | {"targetId": None}}:
            if "skip" not in known.options:
                raise BadReply("Nobody may abstain from this vote.")
            return {"action": "skip"}
        case {"vote": {"targetId": named}}:
            return {"action": "vote", "target": _target(named, "vote", known)}
    raise BadReply('A vote is {"vote": {"targetId": NAME}}, with null for NAME to abstain.')


def _action(reply: JsonObject, known: KnownMatch) -> JsonObject:
    intent, options = _given(reply, INTENT), known.options
    action = "speak" if intent is None else str(intent).strip().lower()
    if action not in options:
        raise BadReply(f'"intent" must be one of: {", ".join(options).upper()}.')
    # The site judges any other argument, such as the "keep" of a proposal.
    move = {name: reply.get(name) for name in options[action][0]} | {"action": action}
    if "target" in move:
        move["target"] = _target(_given(reply, TARGET), action, known)
    return move


def _target(named: Json, action: str, known: KnownMatch) -> int:
    seat, legal = known.seat_of(named) if named is not None else None, known.targets(action)
    if seat is not None and seat in legal:
        return seat
    if named is None:
        fault = f'{action.upper()} needs a "target"'
    elif seat is None:
        fault = f"No player is called {str(named)[:60]}"
    else:
        fault = f"{known.name(seat)} {'is out' if known.is_out(seat) else 'cannot be chosen now'}"
    raise BadReply(f"{fault}. You may choose: {known.names(legal)}.")


def _words(reply: JsonObject) -> JsonObject:
    """Return a move's `say` and `think`, with the full reply form's extra fields added to them."""
    return {
        "say": _with_aside(_text(reply, SAY), _text(reply, ("publicAction",))),
        "think": _with_aside(_text(reply, THINK), _emotions(reply.get("emotionalState"))),
    }


def _with_aside(text: str, aside: str) -> str:
    return f"{text} ({aside})".strip() if aside else text


def _text(reply: JsonObject, names: tuple[str, ...]) -> str:
    for name in names:
        if not isinstance(reply.get(name), str | None):
            raise BadReply(f'"{name}" must be text.')
    return str(_given(reply, names) or "")


def _emotions(state: Json) -> str:
    if state is None:
        return ""
    if not isinstance(state, dict):
        raise BadReply(f'"emotionalState" is an object with any of: {", ".join(EMOTIONS)}.')
    felt = {name: state[name] for name in EMOTIONS if name in state}
    for name, degree in felt.items():
        if type(degree) not in (int, float) or not 0 <= degree <= 100:
            raise BadReply(f'"{name}" must be a number from 0 to 100.')
    return ", ".join(f"{name} {degree}" for name, degree in felt.items())
