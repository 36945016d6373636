"""What two sides bargain over, and what each option is worth to each of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod

from referee.moves import UNSTORABLE
from referee.shapes import Json, JsonObject, Seat, Setup, is_whole, is_wholes, require

Package = tuple[int, ...]
"""One option of each issue, counted from 0."""

SEATS = (0, 1)
MOST_ISSUES = 8
FEWEST_OPTIONS, MOST_OPTIONS = 2, 50
MOST_POINTS = 100_000
MOST_WALK_AWAY = MOST_ISSUES * MOST_POINTS
FEWEST_MOVES, USUAL_MOVES, MOST_MOVES = 4, 12, 20
TEXT_LIMIT = 2000
"""For the story, and for each brief."""
LABEL_LIMIT = 100
"""For the title, and for the name of a role, an issue or an option."""


@dataclass(frozen=True, slots=True)
class Issue:
    name: str
    options: tuple[str, ...]
    points: tuple[tuple[int, ...], ...]
    """By seat, and then by option."""


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    brief: str = ""


UNNAMED_ROLES = (Role("Side A"), Role("Side B"))


@dataclass(frozen=True, slots=True)
class Scenario:
    issues: tuple[Issue, ...]
    walk_away: tuple[int, ...]
    first: Seat = 0
    move_limit: int = USUAL_MOVES
    title: str = ""
    story: str = ""
    roles: tuple[Role, ...] = UNNAMED_ROLES

    @classmethod
    def from_setup(cls, setup: Setup) -> "Scenario":
        """Read and validate a setup. Raises BadSetup."""
        issues, first = setup.get("issues"), setup.get("first", 0)
        move_limit = setup.get("move_limit", USUAL_MOVES)
        require(
            _is_list_of(issues, dict, 1, MOST_ISSUES),
            f'"issues" must be a list of 1 to {MOST_ISSUES} objects',
        )
        require(
            is_wholes(setup.get("walk_away"), len(SEATS), -MOST_WALK_AWAY, MOST_WALK_AWAY),
            f'"walk_away" must be 2 whole numbers within ±{MOST_WALK_AWAY:,}',
        )
        require(is_whole(first, 0, 1), '"first" must be 0 or 1')
        require(
            is_whole(move_limit, FEWEST_MOVES, MOST_MOVES),
            f'"move_limit" must be a whole number from {FEWEST_MOVES} to {MOST_MOVES}',
        )
        return cls(
            tuple(_issue(raw, number) for number, raw in enumerate(setup["issues"], 1)),
            tuple(setup["walk_away"]),
            first,
            move_limit,
            _text(setup.get("title", ""), '"title"', LABEL_LIMIT),
            _text(setup.get("story", ""), '"story"', TEXT_LIMIT),
            _roles(setup["roles"]) if "roles" in setup else UNNAMED_ROLES,
        )

    def as_setup(self) -> JsonObject:
        return {
            "title": self.title,
            "story": self.story,
            "roles": [{"name": role.name, "brief": role.brief} for role in self.roles],
            "issues": [
                {"name": i.name, "options": list(i.options), "points": list(map(list, i.points))}
                for i in self.issues
            ],
            "walk_away": list(self.walk_away),
            "first": self.first,
            "move_limit": self.move_limit,
        }

    def without_prose(self) -> "Scenario":
        """Return a copy with no title, story or briefs, which is played and scored the same."""
        roles = tuple(Role(role.name) for role in self.roles)
        return replace(self, title="", story="", roles=roles)

    @property
    def size(self) -> int:
        """The number of packages, which can be far too many to list."""
        return prod(len(issue.options) for issue in self.issues)

    def scores(self, package: Iterable[int]) -> tuple[int, ...]:
        chosen = list(zip(self.issues, package, strict=True))
        return tuple(sum(issue.points[seat][n] for issue, n in chosen) for seat in SEATS)

    def final_scores(self, agreed: Package | None) -> tuple[int, ...]:
        return self.scores(agreed) if agreed else self.walk_away

    def suits_both(self, scores: Sequence[int]) -> bool:
        return all(scores[seat] > self.walk_away[seat] for seat in SEATS)

    def best(self, seat: Seat) -> int:
        return sum(max(issue.points[seat]) for issue in self.issues)

    def share(self, seat: Seat, score: int) -> float:
        return share_of(score, self.walk_away[seat], self.best(seat))

    def shares(self, scores: Sequence[int]) -> tuple[float, ...]:
        return tuple(self.share(seat, scores[seat]) for seat in SEATS)

    def terms(self, package: Iterable[int]) -> list[str]:
        """Return a package in words, such as ["Salary: $72,000", "Team: Routing"]."""
        return [f"{i.name}: {i.options[n]}" for i, n in zip(self.issues, package, strict=True)]


def share_of(score: int, walk_away: int, best: int) -> float:
    """Return a score as a share, from -1 to 1: 0 is the walk-away, and 1 the best package."""
    return max(-1.0, (score - walk_away) / (best - walk_away)) if best > walk_away else 0.0


def best_package(points: Iterable[tuple[int, ...]]) -> Package:
    """Return the best package by one seat's points for each issue."""
    return tuple(own.index(max(own)) for own in points)


def _issue(raw: JsonObject, number: int) -> Issue:
    where, points = f"issue {number}", raw.get("points")
    require(
        _is_list_of(raw.get("options"), str, FEWEST_OPTIONS, MOST_OPTIONS),
        f'the "options" of {where} must be a list of {FEWEST_OPTIONS} to {MOST_OPTIONS} texts',
    )
    options = tuple(_text(each, f"an option of {where}", LABEL_LIMIT) for each in raw["options"])
    require(
        isinstance(points, list)
        and len(points) == len(SEATS)
        and all(is_wholes(own, len(options), -MOST_POINTS, MOST_POINTS) for own in points),
        f'the "points" of {where} must be 2 lists of {len(options)} whole numbers within '
        f"±{MOST_POINTS:,}",
    )
    # A player picks an option by its name.
    require(
        len({option.strip().casefold() for option in options} - {""}) == len(options),
        f"each option of {where} must have a name of its own",
    )
    name = _text(raw.get("name"), f'the "name" of {where}', LABEL_LIMIT)
    return Issue(name, options, tuple(map(tuple, raw["points"])))


def _roles(raw: Json) -> tuple[Role, ...]:
    require(_is_list_of(raw, dict, len(SEATS), len(SEATS)), '"roles" must be a list of 2 objects')
    return tuple(
        Role(
            _text(each.get("name", unnamed.name), 'the "name" of a role', LABEL_LIMIT),
            _text(each.get("brief", ""), 'a "brief"', TEXT_LIMIT),
        )
        for each, unnamed in zip(raw, UNNAMED_ROLES, strict=True)
    )


def _text(raw: Json, what: str, limit: int) -> str:
    require(
        isinstance(raw, str) and len(raw) <= limit,
        f"{what} must be text of at most {limit:,} characters",
    )
    return UNSTORABLE.sub("", raw)


def _is_list_of(raw: Json, kind: type, fewest: int, most: int) -> bool:
    is_sized = isinstance(raw, list) and fewest <= len(raw) <= most
    return is_sized and all(isinstance(item, kind) for item in raw)
