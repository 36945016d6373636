"""An attempt at a lesson of the path, and a playbook with a lesson's hint."""

import re

from players.house import seat_house_agents
from players.reading.sentences import gap_after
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
    """Return any playbook less the lines that the hint replaces, and with the hint's last."""
    for line in (*lesson.replaces, *lesson.hint):
        whole_line = rf"(?m)^[ \t]*(?:[-*•] *)?{re.escape(line)} *(?:\r?\n|\Z)"
        playbook = re.sub(whole_line, "", playbook)
    playbook = playbook.rstrip()
    return playbook + gap_after(playbook) + "\n".join(lesson.hint)
