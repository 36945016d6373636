"""The drawing of a match, as one visitor may see it."""

from collections.abc import Sequence
from typing import Any

from matches.access import MatchAccess
from referee.events import Event
from referee.game import Game


def stage_templates(game: Game) -> tuple[str, str]:
    """Return the names to try in order: the game's own drawing, and then the round table."""
    return f"{game.key}/stage.svg", "referee/table.svg"


def scene_context(
    access: MatchAccess, events: Sequence[Event], told: Sequence[Event], *, is_live: bool
) -> dict[str, Any]:
    """Return the context of matches/_scene.html, which has the one key "scene".

    `events` is the whole view, and `told` is the event of each line. A live scene holds only the
    last line's picture.
    """
    game, last = access.match.game, len(told) - 1
    stage = game.stage(told, access.names)
    pieces = stage.at(last) if is_live else stage.pieces
    template = stage_templates(game)
    return {"scene": {"template": template, "pieces": pieces, "timed": not is_live, "last": last}}
