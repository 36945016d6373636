"""Matches against other coaches' agents, which are neither charged nor held up."""

from agents.models import Agent
from competitions.ladder.pairing import opponents_for
from matches.challenges import sender_of
from matches.match_request import MatchRequest
from matches.models import Match


def rivals_for(agent: Agent, request: MatchRequest) -> list[Agent]:
    """Return the other coaches' agents that the request seats. Raises CannotStart."""
    if request.kind == Match.Kind.RANKED:
        return opponents_for(agent, request.game, request.game.seat_count(request.game_format) - 1)
    return [sender_of(agent, request)] if request.kind == Match.Kind.CHALLENGE else []
