from functools import cache

from django import template
from django.contrib.staticfiles import finders

from referee.catalog import GAME_KEYS

register = template.Library()


@register.simple_tag
@cache
def game_stylesheets() -> list[str]:
    """Return the static path of each game's stylesheet, for the games that have one."""
    return [path for key in GAME_KEYS if finders.find(path := f"{key}/{key}.css")]
