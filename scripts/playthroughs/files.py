"""Where playthroughs are kept, and whether they still hold."""

from difflib import unified_diff
from itertools import islice
from pathlib import Path

from referee.fold import BadMatch
from referee.game import Format, Game
from scripts.playthroughs.choosing import chosen_matches
from scripts.playthroughs.text import as_text, matches_in

ROOT = Path(__file__).parents[2]
DIFF_LINES = 30


class RulesChanged(Exception):
    def __init__(self, game: Game, path: Path, how: str) -> None:
        super().__init__(
            f"{game.title} no longer plays as {path.name} records. Undo the change, or raise the "
            f"rules' version above {game.rules.version} and run `python -m scripts.playthroughs`."
            f"\n{how}"
        )


def path_of(game: Game, game_format: Format, root: Path = ROOT) -> Path:
    return root / game.key / "playthroughs" / f"{game_format.key}-v{game.rules.version}.txt"


def check(game: Game, path: Path) -> None:
    """Fold the stored moves by today's rules, and raise RulesChanged if any line differs."""
    stored = path.read_text("utf-8")
    try:
        today = as_text(matches_in(game, stored))
    except BadMatch as error:
        raise RulesChanged(game, path, str(error)) from None
    if today != stored:
        diff = unified_diff(stored.splitlines(), today.splitlines(), "stored", "today", lineterm="")
        raise RulesChanged(game, path, "\n".join(islice(diff, DIFF_LINES)))


def write_if_missing(game: Game, game_format: Format, root: Path = ROOT) -> bool:
    """Write a missing playthrough, and return True. One that exists is only checked."""
    path = path_of(game, game_format, root)
    if path.exists():
        check(game, path)
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_text(chosen_matches(game, game_format)), "utf-8")
    return True
