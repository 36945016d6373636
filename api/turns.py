"""A seat's turn, as the native API's JSON."""

from dataclasses import replace

from django.core.serializers.json import DjangoJSONEncoder

from matches.models import OUTSIDE
from matches.outside import MatchSnapshot, SeatSnapshot
from players.prompt import seat_labels
from referee.asks import Target
from referee.events import DEFAULTED, INWARD, Event
from referee.game import Game
from referee.shapes import JsonObject, Names
from referee.views import first


def event_json(game: Game, event: Event, names: Names) -> JsonObject:
    if event.kind == DEFAULTED:
        text = f"The default move stood in: {event['cause']}."
    else:
        text = "" if event.kind in INWARD else game.describe(event, names)
    return {**event.as_json(), "text": text}


def turn_json(snapshot: MatchSnapshot, own: SeatSnapshot, after: int) -> JsonObject:
    match, view = own.match, own.view
    return {
        "match": match.pk,
        "game": match.game_key,
        "status": match.status,
        "seat": view.seat,
        "players": [
            {
                "seat": seat.number,
                "name": seat.name,
                "is_house": seat.engine != OUTSIDE,
                "is_out": seat.number in own.out,
            }
            for seat in snapshot.seats
        ],
        "step": match.step,
        "deadline": DjangoJSONEncoder().default(match.deadline) if match.is_running else None,
        "ask": _ask_json(own),
        "events": [event_json(match.game, event, view.names) for event in view.events[after:]],
        "cursor": len(view.events),
        "result": _result_json(snapshot, own) if match.is_finished else None,
        "void_reason": match.void_notice,
    }


def has_news(own: SeatSnapshot, after: int | None) -> bool:
    """Whether a long poll should end. New events end it only if the client sent `after`."""
    is_behind = after is not None and len(own.view.events) > after
    return own.is_due or is_behind or not own.match.is_running


def _result_json(snapshot: MatchSnapshot, own: SeatSnapshot) -> JsonObject:
    ending, share = first(own.view.events, "result"), snapshot.seats[own.view.seat].share
    return {"winners": ending["winners"], "scores": ending.data.get("scores"), "share": share}


def _ask_json(own: SeatSnapshot) -> JsonObject | None:
    if not (own.ask and own.is_due):
        return None
    labels = seat_labels(own.view.names)
    prompt = own.match.game.brief(replace(own.view, names=labels), own.ask)
    if any(isinstance(argument, Target) for argument in own.ask.actions.values()):
        prompt += '\nGive your "target" as a seat number.'
    return {
        "prompt": prompt,
        "legal_moves": own.ask.legal_moves(),
        "move_schema": own.ask.exact_schema(),
    }
