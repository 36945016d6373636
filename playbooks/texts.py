"""The kinds of text that an agent has, and their limits."""

from dataclasses import dataclass

from referee.catalog import GAME_KEYS, INTRO_GAME_KEY, all_games
from referee.game import Game

GAME_PLAYBOOK_LIMIT = 4000
NAME = "name"
"""The key of an agent's name, which has no versions but can wait as a draft like the texts."""


@dataclass(frozen=True)
class Text:
    key: str
    title: str
    purpose: str
    limit: int


PERSONA = Text("persona", "Persona", "How it talks. Everyone can read this.", 600)
GENERAL = Text(
    "general", "General playbook", "Rules for every game. Private unless you hand it in.", 2000
)


def playbook_of(game: Game) -> Text:
    purpose = f"How it plays {game.title}. Private unless you share it or hand it in."
    return Text(game.key, f"{game.title} playbook", purpose, GAME_PLAYBOOK_LIMIT)


def all_texts() -> dict[str, Text]:
    return {text.key: text for text in (*map(playbook_of, all_games()), GENERAL, PERSONA)}


def editor_game(text: str) -> str:
    """Return the key of the game whose editor opens this text. Shared texts are in them all."""
    return text if text in GAME_KEYS else INTRO_GAME_KEY
