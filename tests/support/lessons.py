"""Lessons of the path, played in memory on the practice bots."""

from collections.abc import Iterator
from itertools import accumulate, count

from players.house import house_texts
from players.lessons import AGENTS_SEAT, lesson_lineup, with_hint
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.starters import GENERAL_PLAYBOOK
from players.table import Playthrough
from players.turn import Texts
from referee.game import Game
from referee.lessons import Lesson
from referee.rules import Outcome
from referee.views import of_kind


def stages(game: Game) -> Iterator[tuple[Lesson, str, str]]:
    """Yield each lesson with the playbook before and after its hint, beginning at the starter."""
    playbooks = list(accumulate(game.path, with_hint, initial=game.starter_playbook))
    return zip(game.path, playbooks, playbooks[1:], strict=False)


def attempt(game: Game, lesson: Lesson, seed: int, playbook: str, persona: str = "") -> Playthrough:
    opening, house = lesson_lineup(game, lesson, seed)
    placed = {seat: (name, house_texts(game, name)) for seat, name in house.items()}
    placed[AGENTS_SEAT] = ("Quill", Texts(persona, GENERAL_PLAYBOOK, playbook))
    return table_with_house(game, opening, placed).play_out(PracticeEngine(), opening)


def has_moved(played: Playthrough) -> bool:
    return any(AGENTS_SEAT in step for step in played.steps)


def is_won(game: Game, played: Playthrough) -> bool:
    return has_moved(played) and game.aim.of(played.result, AGENTS_SEAT) == 1


def is_lost_with_a_deal(played: Playthrough) -> bool:
    return played.result.outcome(AGENTS_SEAT) == Outcome.LOSS and bool(played.result.agreed)


def roles_at(game: Game, seed: int) -> list[str]:
    return [event["role"] for event in of_kind(game.opening(seed).events, "role")]


def seeds_in_role(game: Game, lesson: Lesson, first: int = 0) -> Iterator[int]:
    for seed in count(first):
        if not lesson.role or roles_at(game, seed)[AGENTS_SEAT] == lesson.role:
            yield seed
