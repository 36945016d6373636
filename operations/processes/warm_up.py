"""What a process would otherwise do in the middle of its first match, or of its first page."""

import gc

from django.urls import reverse

from moderation.rules import screen
from referee.catalog import all_games


def warm_up() -> None:
    for game in all_games():
        game.opening(0)
    # This compiles the screening rules' patterns, which takes as long as fifty moves.
    screen("Good evening, everyone.", "message")
    # This imports every view.
    reverse("home")
    # Whatever is loaded by now stays, and each full collection would stop to look through it.
    gc.collect()
    gc.freeze()
