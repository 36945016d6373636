"""Sending a person's move, and telling them why if it was not taken."""

from dataclasses import dataclass

from django.http import QueryDict

from accounts.models import Coach
from matches import outside
from matches.parameters import parse_int
from moderation.messages import MessageRefused
from pages.seat.form import MoveForm
from referee.asks import Ask
from referee.moves import IllegalMove
from referee.shapes import JsonObject, Names

LATE = {
    outside.MatchOver: "Not sent: the match is over.",
    outside.SeatIsOut: "Not sent: you are out of this match.",
    outside.NotYourTurn: "Not sent: that turn has been played already.",
}


@dataclass(frozen=True)
class Unsent:
    """A form that was not taken, to be shown again."""

    data: QueryDict
    problem: str
    is_late: bool = False
    is_screened: bool = False


def send(coach: Coach, match_id: int, data: QueryDict) -> Unsent | None:
    """Store the move, or return why not. The same move sent twice is taken once, with no fault."""

    def move_for(ask: Ask, names: Names) -> JsonObject:
        form = MoveForm(ask, data)
        if not form.is_valid():
            raise IllegalMove(" ".join(str(e) for errors in form.errors.values() for e in errors))
        return form.cleaned_data

    try:
        # No step is 0, so a form that names none is late.
        outside.submit(coach, match_id, parse_int(data.get("step", "")) or 0, move_for)
    except (IllegalMove, MessageRefused) as fault:
        return Unsent(data, str(fault), is_screened=isinstance(fault, MessageRefused))
    except tuple(LATE) as refusal:
        return Unsent(data, LATE[type(refusal)], is_late=True)
    return None
