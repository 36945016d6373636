"""How hard each house agent is to beat. The order is from bench/house.py, on the practice bots."""

from referee.game import Game

LEVELS = ("Beginner", "Easy", "Middling", "Hard", "Hardest")

_LEVEL_OF = {
    "Pip": 0,
    "Bramble": 0,
    "Juniper": 1,
    "Tally": 2,
    "Fizz": 2,
    "Marlowe": 3,
    "Corvin": 4,
    "Vesper": 4,
    "SNAKE": 0,
    "GHOST": 0,
    "WILDCARD": 1,
    "WARDEN": 2,
    "JUDGE": 3,
    "TITAN": 4,
}


def difficulty(name: str) -> str:
    return LEVELS[_LEVEL_OF[name]]


def easiest_first(game: Game) -> list[str]:
    return sorted(game.house_playbooks, key=_LEVEL_OF.__getitem__)
