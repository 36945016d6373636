from functools import cache

from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from referee.catalog import all_games


@cache
def stock_texts() -> frozenset[str]:
    """The texts that we hand out. They are nobody's own words, and need no screening."""
    starters = (game.starter_playbook for game in all_games())
    return frozenset({GENERAL_PLAYBOOK, *PERSONA_TEMPLATES.values(), *starters})
