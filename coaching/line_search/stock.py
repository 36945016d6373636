"""The lines that a review may suggest, and the order in which they are worth trying."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files

from players.reader import read_playbook
from players.reading.fixed_wordings import recognise
from players.reading.markup import spans_of, unmarked
from referee.bots.tactics import Tactics
from referee.bots.vocabulary import NAMED, SAY
from referee.game import Game

FAVOURITES_FILE = "bot/favourites.txt"


@cache
def stock_lines(game: Game) -> dict[str, Tactics]:
    """Return the game's own lines, fixed wordings, the house's and the picker's, with tactics."""
    lines = list(game.lines_to_try)
    lines += [form.example for form in game.fixed_wordings if not form.is_variant]
    house = (line for playbook in game.house_playbooks.values() for line in playbook.splitlines())
    lines += [line for line in house if recognise(game, line)]
    lines += [
        unmarked(marked)
        for group in game.vocabulary.picker.values()
        for marked in group
        if not any(span.label in (NAMED, SAY) for span in spans_of(marked))
    ]
    return {line: read_playbook(game, line).tactics for line in lines}


@cache
def favourites(game: Game) -> tuple[str, ...]:
    """Return the stock lines that help most playbooks most, as `scripts.favourites` found them."""
    file = files(game.key).joinpath(FAVOURITES_FILE)
    return tuple(file.read_text("utf-8").splitlines()) if file.is_file() else ()


def in_order_of_promise(game: Game, bearing: Collection[str]) -> list[str]:
    """Return the favourites and then the other lines. One that bears on the match moves up."""
    ranked = dict.fromkeys((*favourites(game), *stock_lines(game)))
    places: dict[str, float] = {line: place for place, line in enumerate(ranked)}
    after_favourites = len(favourites(game)) - 0.5
    for line in places.keys() & bearing:
        places[line] = min(places[line] / 2, after_favourites)
    return sorted(places, key=places.__getitem__)
