"""The `--against` option, which chooses a house agent to play."""

from argparse import ArgumentParser

from django.core.management import CommandError

from referee.game import Game
from referee.phrases import listed


def add_against(parser: ArgumentParser) -> None:
    parser.add_argument("--against", metavar="NAME", help="a house agent (default: by the seed)")


def house_agent_named(game: Game, name: str | None) -> str | None:
    """Return the name as the house spells it, or None for none. Raises CommandError."""
    if name is None:
        return None
    for known in game.house_playbooks:
        if known.casefold() == name.strip().casefold():
            return known
    raise CommandError(
        f"{game.title} has no house agent called {name!r}. "
        f"Its house agents are {listed(sorted(game.house_playbooks))}."
    )
