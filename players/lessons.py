"""An attempt at a lesson of the path, and a playbook with a lesson's hint."""

import re

from players.house import seat_house_agents
from referee.game import Game
from referee.lessons import Lesson
from referee.position import Position
from referee.shapes import Seat

AGENTS_SEAT, RIVALS_SEAT = 0, 1


def lesson_lineup(game: Game, lesson: Lesson, seed: int) -> tuple[Position, dict[Seat, str]]:
    """Return the opening, and the house agent at each seat but the agent's."""
    opening = game.opening(seed)
    names = seat_house_agents(game, opening, {AGENTS_SEAT: "agent", RIVALS_SEAT: lesson.rival})
    return opening, {seat: name for seat, name in enumerate(names) if seat != AGENTS_SEAT}


def with_hint(playbook: str, lesson: Lesson) -> str:
    """Return any playbook with the hint at its end, less the lines that the hint replaces.

    There it has the last word, and the blank line before it ends the reach of a heading.
    """
    for line in (*lesson.replaces, *lesson.hint):
        whole_line = rf"(?m)(?:\A|(?:\r?\n)+)[ \t]*(?:[-*•] *)?{re.escape(line)} *(?=\r?$)"
        playbook = re.sub(whole_line, "", playbook)
    hint = "\n".join(f"- {line}" for line in lesson.hint)
    return f"{playbook.rstrip()}\n\n{hint}".lstrip("\r\n")
