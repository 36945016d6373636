"""Styles of negotiating in plain English, and their shares against the house agents of Case."""

from dataclasses import replace
from statistics import fmean

from case import GAME
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.turn import Texts
from referee.shapes import Seat, Setup

_SCHEDULE = "Open at 80% of my best deal. Concede 10% each turn."
STYLES = {
    "trades": f"{_SCHEDULE} Look for trades: give way on what is cheap for me.",
    "talks": f"{_SCHEDULE} Look for trades. Ask about their priorities. Tell them my priorities.",
    "never talks": f"{_SCHEDULE} Look for trades. Keep my priorities secret. Ignore what they say.",
    "splits": f"{_SCHEDULE} Split each issue down the middle.",
    "splits at once": "Split each issue down the middle.",
    "concedes slowly": "Concede slowly. Never accept less than my walk-away.",
    "stonewalls": "Open by asking for everything. Never concede.",
    "never concedes": "Never concede.",
    "trades, never concedes": "Look for trades. Never concede.",
    "accepts anything": "Accept anything.",
    "good for both": "Look for a deal that is good for both of us.",
    "no tactic": "I like turtles.",
    "starter": GAME.starter_playbook,
}


def shares(texts: Texts, setup: Setup, seat: Seat, seeds: int) -> list[float]:
    """Return a seat's mean share against each house agent. Every style meets the same luck."""

    def share(rival: str, seed: int) -> float:
        opening = GAME.opening(seed, replace(GAME.formats[0], setup=setup))
        table = table_with_house(GAME, opening, {seat: ("Subject", texts)}, rival)
        result = table.play_out(PracticeEngine(), opening).result
        assert result.shares
        return result.shares[seat]

    return [
        fmean(share(rival, at * seeds + seed) for seed in range(seeds))
        for at, rival in enumerate(GAME.house_playbooks)
    ]
