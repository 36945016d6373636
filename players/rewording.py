"""Asking a model for other words, when its message was stopped and its move stands."""

from dataclasses import replace

from players.model import Prompt
from players.reply_form import ReplyForm
from players.schemas import object_of
from referee.beliefs import ABOUT_MESSAGE, BELIEF
from referee.moves import IllegalMove, Move
from referee.quoting import quoted
from referee.shapes import Json, JsonObject

SPOKEN = ("say", *ABOUT_MESSAGE)


def rewording_prompt(first: Prompt, form: ReplyForm, reply: JsonObject, objection: str) -> Prompt:
    """Return the first prompt, with the move that was chosen and a request for the words alone."""
    move = form.move(reply)
    arguments = [*move.arguments, *(menu.field for menu in form.menus)] if move.arguments else []
    chosen = ", ".join(
        f'"{name}": {quoted(str(reply[name]))}'
        for name in dict.fromkeys(["action", *arguments])
        if name in reply
    )
    fields = {name: field for name, field in first.schema["properties"].items() if name in SPOKEN}
    request = (
        f"# Your message was stopped\nYour move stands: {chosen}.\n"
        f"Nobody heard its message. {objection}\n"
        "Give the message again in other words. "
        f"This time reply with one JSON object that has only {', '.join(map(quoted, fields))}."
    )
    return Prompt(first.system, f"{first.user}\n\n{request}", object_of(fields))


def reworded(form: ReplyForm, reply: JsonObject, second: Json) -> Move:
    """Return the first reply's move, with the second's message and claim. Raises IllegalMove."""
    if not isinstance(second, dict):
        raise IllegalMove("the reply was not one JSON object")
    move, again = form.move(reply), form.move(reply | dict.fromkeys(SPOKEN) | second)
    # A server that ignores the schema may send a whole reply, whose words suit another move.
    if not again.say or (again.action, again.arguments) != (move.action, move.arguments):
        raise IllegalMove("the reply had no message for the move that stands")
    believed = {name: value for name, value in move.beliefs.items() if name == BELIEF}
    claimed = {name: value for name, value in again.beliefs.items() if name != BELIEF}
    return replace(move, say=again.say, beliefs=believed | claimed)
