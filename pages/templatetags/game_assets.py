"""The stylesheet and the emblem that a game may bring."""

from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from referee.catalog import GAME_KEYS
from referee.game import Game

register = template.Library()


@register.simple_tag
def game_stylesheets() -> list[str]:
    """Return the static path of each game's stylesheet, for those that have one."""
    return [path for key in GAME_KEYS if finders.find(path := f"{key}/{key}.css")]


@register.simple_tag
@cache
def emblem(game: Game) -> str:
    return render_to_string([f"{game.key}/emblem.svg", "referee/emblem.svg"])
