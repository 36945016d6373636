"""Choose the seeds of each lesson, and write them into the game's playbooks.py.

Run it after a change to the bots, the reader, a starter or a hint. Seeds that still fit are kept.
"""

import re
from argparse import ArgumentParser
from itertools import chain, islice
from pathlib import Path

from players.lessons import lesson_lineup
from players.starters import PERSONA_TEMPLATES
from referee.catalog import all_games, load_game
from referee.game import Game
from referee.lessons import Lesson
from tests.support.lessons import (
    attempt,
    has_moved,
    is_lost_with_a_deal,
    is_won,
    roles_at,
    seeds_in_role,
    stages,
)

SETUPS = 3
SEEDS_A_SETUP_WITH_ROLES = 3
MOST_TRIED = 2000


def fits(game: Game, lesson: Lesson, before: str, after: str, seed: int) -> bool:
    """Whether the hint wins and the earlier playbooks do not, in every persona's voice."""
    if lesson.role and roles_at(game, seed)[0] != lesson.role:
        return False
    for persona in ("", *PERSONA_TEMPLATES.values()):
        for playbook in dict.fromkeys((before, game.starter_playbook)):
            played = attempt(game, lesson, seed, playbook, persona)
            if is_won(game, played) or not has_moved(played):
                return False
            # A coach's first matches should be plain losses, which a match with no deal is not.
            has_deals = played.result.agreed is not None
            if lesson == game.path[0] and has_deals and not is_lost_with_a_deal(played):
                return False
        if not is_won(game, attempt(game, lesson, seed, after, persona)):
            return False
    return True


def secret_of(game: Game, lesson: Lesson, seed: int) -> object:
    """Return what must differ within a setup: who has another role than the agent's."""
    roles, (_, house) = roles_at(game, seed), lesson_lineup(game, lesson, seed)
    return [name for seat, name in house.items() if roles and roles[seat] != lesson.role]


def setups_for(game: Game, lesson: Lesson, before: str, after: str) -> tuple[tuple[int, ...], ...]:
    size = SEEDS_A_SETUP_WITH_ROLES if lesson.role else 1
    setups: list[list[int]] = [[] for _ in range(SETUPS)]
    others = islice(seeds_in_role(game, lesson), MOST_TRIED)
    for seed in dict.fromkeys(chain(*lesson.setups, others)):
        secret = secret_of(game, lesson, seed)
        with_room = [
            seeds
            for seeds in setups
            if len(seeds) < size and all(secret_of(game, lesson, s) != secret for s in seeds)
        ]
        if with_room and fits(game, lesson, before, after, seed):
            with_room[0].append(seed)
        if all(len(seeds) == size for seeds in setups):
            return tuple(map(tuple, setups))
    raise SystemExit(f"Too few seeds fit {lesson.rival}'s lesson in {game.title}.")


def write(game: Game) -> None:
    chosen = []
    for lesson, before, after in stages(game):
        chosen.append(setups := setups_for(game, lesson, before, after))
        print(game.title, lesson.rival, setups, "" if setups == lesson.setups else "changed")
    file = Path(game.key, "playbooks.py")
    source = re.sub(r"setups=\(.*\),", lambda _: f"setups={chosen.pop(0)},", file.read_text())
    file.write_text(source)


def main() -> None:
    keys = [game.key for game in all_games() if game.path]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=keys, default=keys)
    for key in parser.parse_args().games:
        write(load_game(key))


if __name__ == "__main__":
    main()
