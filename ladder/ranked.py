"""Matches against other coaches' agents, which are neither charged nor held up."""

from datetime import timedelta

from django.core import signing

from agents.models import Agent
from ladder.pairing import able_to_play, opponents_for
from matches.models import Match
from matches.start import Lineup, lineup_with, start_lineup
from referee.game import Format, Game

CHALLENGE_LASTS = timedelta(days=7)
_signer = signing.TimestampSigner(salt="challenge", sep=".")


def play_ranked(agent: Agent, game: Game, way: Format | None = None) -> Match:
    def line_up() -> Lineup:
        others = opponents_for(agent, game, game.seat_count(way) - 1)
        return lineup_with(game, others, Match.Kind.RANKED, way)

    return start_lineup(agent, game, line_up)


def challenge_token(agent: Agent, game: Game) -> str:
    return _signer.sign(f"{game.key}-{agent.pk}").removeprefix(f"{game.key}-")


def challenger(token: str, game: Game) -> Agent | None:
    """None if the link is false or old, or its agent can no longer play."""
    try:
        signed = _signer.unsign(f"{game.key}-{token}", max_age=CHALLENGE_LASTS)
    except signing.BadSignature:
        return None
    return able_to_play().filter(pk=signed.rpartition("-")[2]).first()


def accept_challenge(agent: Agent, game: Game, sender: Agent) -> Match:
    return start_lineup(agent, game, lambda: lineup_with(game, [sender], Match.Kind.CHALLENGE))
