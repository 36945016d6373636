from functools import cache

from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from referee.catalog import all_games


@cache
def stock_texts() -> frozenset[str]:
    """Return the texts that the site hands out, which need no screening."""
    starters = (game.starter_playbook for game in all_games())
    return frozenset({GENERAL_PLAYBOOK, *PERSONA_TEMPLATES.values(), *starters})
