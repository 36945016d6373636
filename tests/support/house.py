"""Matches against the house agents, on the practice engine."""

from dataclasses import replace

from players.practice import PracticeEngine
from players.seating import table_with_house
from players.table import Table
from players.turn import Decision, Texts, Turn
from referee.aim import CREDIT as CREDIT
from referee.game import Game
from referee.moves import Answer, NoMove
from referee.position import Position
from referee.rules import Result
from referee.shapes import Seat

STONEWALL = Texts(
    playbook="Open by asking for everything I value. Never concede. "
    "Never accept a deal worth less than 10."
)


class NeverAccepts(PracticeEngine):
    """Seat 1 takes Deal's default move: it demands all that it values, to the end."""

    def decide(self, turn: Turn) -> Decision:
        return Decision(NoMove()) if turn.view.seat == 1 else super().decide(turn)


STONEWALLERS = {"accepts only its full demand": PracticeEngine(), "never accepts": NeverAccepts()}


def play(
    game: Game,
    seed: int,
    own: Texts,
    opponent: Texts | None = None,
    engine: PracticeEngine | None = None,
) -> Result:
    """Seat 0 against the given opponent, or against house agents drawn by the seed."""
    opening = game.opening(seed)
    table = table_with_house(game, opening, {0: ("Subject", own)})
    if opponent:
        table = replace(table, texts=[own, *[opponent] * (len(opening.seats) - 1)])
    return table.play_out(engine or PracticeEngine(), opening).result


def steps_played(table: Table, opening: Position) -> list[tuple[Position, dict[Seat, Answer]]]:
    """Each position with its answers, as a stored match gives them."""
    played = list(table.play(PracticeEngine(), opening))
    answers = [{seat: each.answer for seat, each in made.items()} for made, _ in played]
    return list(zip([opening, *(after for _, after in played)], [*answers, {}], strict=True))
