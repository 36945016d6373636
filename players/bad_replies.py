"""Telling one agent's bad replies, which count, from a model that gives nobody a good one."""

from collections.abc import Sequence

from players.model import Call, CallOutcome, ModelUnavailable
from players.probe import house_turn
from players.turn import Engine
from referee.moves import NoMove

# The default moves' own causes are left out, because one can give a seat's role away.
NO_SEAT_MOVED = (
    "No seat got a legal move from the model: every reply was blocked, cut off or unreadable. "
    "The doctor command says which."
)
HOUSE_AGENT_FAILED = "A house agent got no legal move from the model"


def are_all_bad(calls: Sequence[Call]) -> bool:
    return {call.outcome for call in calls} - {CallOutcome.ERROR} == {CallOutcome.ILLEGAL}


def check_some_seat_moved(calls: Sequence[Call]) -> None:
    """Raise ModelUnavailable if none of a match's calls gave a legal move."""
    if are_all_bad(calls):
        raise ModelUnavailable(NO_SEAT_MOVED)


def check_house_agent_moves(engine: Engine, calls: list[Call]) -> None:
    """Raise ModelUnavailable if a house agent gets no legal move from the model either.

    This is for work that tried only one coach's text, and so has nothing to compare with. The
    requests are added to `calls`.
    """
    try:
        decision = engine.decide(house_turn())
    except ModelUnavailable as error:
        calls += error.calls
        raise
    calls += decision.calls
    if isinstance(decision.answer, NoMove):
        raise ModelUnavailable(f"{HOUSE_AGENT_FAILED}: {decision.answer.cause}.")
