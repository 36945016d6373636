"""Links that invite another coach to play an agent. The sender pays nothing, and can play on."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing

from agents.models import Agent
from agents.roster import able_to_play
from matches.match_request import CannotStart, MatchRequest
from matches.parameters import parse_int
from matches.start import CHALLENGE_IS_OVER
from referee.catalog import games_with_winners
from referee.game import Game

CHALLENGE_LASTS = timedelta(days=7)


def sender_of(agent: Agent, request: MatchRequest) -> Agent:
    """Return the agent that sent the requested challenge. Raises CannotStart."""
    sender = challenger(request.challenge, request.game)
    if sender is None:
        raise CannotStart(CHALLENGE_IS_OVER)
    if sender.belongs_to(agent.owner_id):
        raise CannotStart("This is your own challenge. Send the link to a friend.")
    return sender


def games_to_challenge(agent: Agent) -> list[Game]:
    if agent.is_house:
        return [game for game in games_with_winners() if agent.name in game.house_playbooks]
    return games_with_winners() if able_to_play().filter(pk=agent.pk).exists() else []


def can_be_challenged(agent: Agent, game: Game) -> bool:
    return game in games_to_challenge(agent)


def challenge_token(agent: Agent, game: Game) -> str:
    return _signer(agent).sign(f"{game.key}-{agent.pk}").removeprefix(f"{game.key}-")


def challenger(token: str, game: Game) -> Agent | None:
    """Return the link's sender, or None if the link is forged or old, or they cannot play."""
    if agent := able_to_play().filter(pk=parse_int(token.partition(".")[0]) or 0).first():
        with suppress(signing.BadSignature):
            _signer(agent).unsign(f"{game.key}-{token}", max_age=CHALLENGE_LASTS)
            return agent
    return None


def _signer(agent: Agent) -> signing.TimestampSigner:
    link_salt = agent.owner.link_salt if agent.owner else ""
    return signing.TimestampSigner(salt=f"challenge{link_salt}", sep=".")
