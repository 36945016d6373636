"""The moves of a position, as the few choices that a coach ticks to keep it as a drill."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from coaching.lab.moves import describe_move
from referee.game import Game
from referee.moves import parse
from referee.phrases import counted
from referee.position import Position
from referee.shapes import JsonObject, Names, Seat


@dataclass(frozen=True)
class DrillChoice:
    label: str
    moves: list[JsonObject]


def drill_choices(
    game: Game, position: Position, seat: Seat, names: Names, marked: Collection[JsonObject] = ()
) -> list[DrillChoice]:
    """Group legal moves of one action and worth into a choice, unless only some are `marked`."""
    ask, view = position.asks[seat], position.view(seat, names)
    alike: dict[tuple[str, int | None], list[JsonObject]] = defaultdict(list)
    # Plain moves first, or they are lost under the offers.
    for move in sorted(ask.legal_moves(), key=lambda m: (len(m), -(game.worth(view, m) or 0))):
        alike[move["action"], game.worth(view, move)].append(move)

    choices = []
    for (action, worth), moves in alike.items():
        points = "" if worth is None else counted(worth, "point")
        if points and len({move in marked for move in moves}) == 1:
            choices.append(DrillChoice(f"{action.capitalize()}, for {points}", moves))
            continue
        for move in moves:
            sentence = describe_move(game, position, seat, names, parse(ask, move)).sentence
            choices.append(DrillChoice(f"{sentence} ({points})" if points else sentence, [move]))
    return choices
