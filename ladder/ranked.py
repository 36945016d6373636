"""Matches against other coaches' agents, which are neither charged nor held up."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing

from agents.models import Agent
from ladder.pairing import able_to_play, opponents_for
from matches.match_request import CannotStart, MatchRequest
from matches.models import Match
from matches.parameters import as_whole
from matches.start import CHALLENGE_IS_OVER, start_match
from referee.game import Format, Game

CHALLENGE_LASTS = timedelta(days=7)


def rivals_for(agent: Agent, request: MatchRequest) -> list[Agent]:
    """The other coaches' agents that the request seats. Raises CannotStart."""
    if request.kind == Match.Kind.RANKED:
        return opponents_for(agent, request.game, request.game.seat_count(request.game_format) - 1)
    return [sender_of(agent, request)] if request.kind == Match.Kind.CHALLENGE else []


def sender_of(agent: Agent, request: MatchRequest) -> Agent:
    """Of the challenge that the agent would accept. Raises CannotStart."""
    sender = challenger(request.challenge, request.game)
    if sender is None:
        raise CannotStart(CHALLENGE_IS_OVER)
    if sender.belongs_to(agent.owner_id):
        raise CannotStart("This is your own challenge. Send the link to a friend.")
    return sender


def play_ranked(agent: Agent, game: Game, way: Format | None = None) -> Match:
    request = MatchRequest(game, Match.Kind.RANKED, way.key if way else "")
    return start_match(agent, request, rivals_for(agent, request)).match


def can_be_challenged(agent: Agent, game: Game) -> bool:
    if agent.is_house:
        return agent.name in game.house_playbooks
    return able_to_play().filter(pk=agent.pk).exists()


def challenge_token(agent: Agent, game: Game) -> str:
    return _signer(agent).sign(f"{game.key}-{agent.pk}").removeprefix(f"{game.key}-")


def challenger(token: str, game: Game) -> Agent | None:
    """None if the link is false or old, or its agent can no longer play."""
    if agent := able_to_play().filter(pk=as_whole(token.partition(".")[0]) or 0).first():
        with suppress(signing.BadSignature):
            _signer(agent).unsign(f"{game.key}-{token}", max_age=CHALLENGE_LASTS)
            return agent
    return None


def _signer(agent: Agent) -> signing.TimestampSigner:
    link_salt = agent.owner.link_salt if agent.owner else ""
    return signing.TimestampSigner(salt=f"challenge{link_salt}", sep=".")


def accept_challenge(agent: Agent, game: Game, sender: Agent) -> Match:
    return start_match(agent, MatchRequest(game, Match.Kind.CHALLENGE), [sender]).match
