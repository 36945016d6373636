"""What an organiser can set: one of the club's cases, a shipped case, or a game."""

from dataclasses import dataclass

from cases.models import CaseVersion
from cases.saving import copy_into
from clubs.models import Club
from referee.catalog import CASE_GAME_KEY, all_games, load_game
from referee.game import Game
from referee.shapes import Setup


@dataclass(frozen=True)
class Subject:
    key: str
    title: str
    game: Game
    setup: Setup | None = None
    version: CaseVersion | None = None
    """None for a game, and for a shipped case until the club has a copy."""

    @property
    def is_shipped(self) -> bool:
        return self.game.is_shipped(self.setup)

    def pinned_in(self, club: Club) -> CaseVersion | None:
        return self.version or (copy_into(club, self.setup) if self.setup else None)


def subjects_of(club: Club, pinned: CaseVersion | None = None) -> list[Subject]:
    """Return the club's cases, then the shipped ones and the games. `pinned` may be an old one."""
    game = load_game(CASE_GAME_KEY)
    newest = [case.newest for case in club.cases.all()]
    copies = [version for version in newest if game.is_shipped(version.setup)]
    subjects = [_of(version, version.title) for version in newest if version not in copies]
    for shipped in game.shipped_cases:
        copy = next((v for v in (pinned, *copies) if v and v.setup == shipped.setup), None)
        subjects.append(Subject(shipped.key, shipped.heading, game, shipped.setup, copy))
    if pinned and all(subject.version != pinned for subject in subjects):
        subjects.insert(0, _of(pinned, f"{pinned.title} (as it was set)"))
    return subjects + [Subject(g.key, g.title, g) for g in all_games() if g is not game]


def _of(version: CaseVersion, title: str) -> Subject:
    return Subject(str(version.pk), title, load_game(CASE_GAME_KEY), version.setup, version)
