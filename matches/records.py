"""An agent's record, read from its seats in one query."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import add
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.db.models import Case, Count, F, Q, QuerySet, Sum, Value, When

from agents.models import Agent
from matches.models import Match, Seat
from matches.tally import ShareTally, Tally
from referee.catalog import GAME_KEYS, all_games, load_game
from referee.game import Game
from referee.rules import Outcome

PINNED = ("persona", "general", "playbook")
APART = {
    Match.Division.OPEN.value: "Open division",
    Match.Kind.PRACTICE.value: "Practice matches",
    Match.Kind.PATH.value: "Path matches",
    Match.Kind.TOURNAMENT.value: "Tournament matches",
    Match.Kind.CHALLENGE.value: "Challenges",
}
NEVER_ADDED = {APART[Match.Division.OPEN], APART[Match.Kind.CHALLENGE]}
"""Headings that even a total keeps apart: other models play there, or anyone can add to them."""
REPEATABLE = {APART[Match.Kind.PRACTICE], APART[Match.Kind.PATH]}
CHALLENGED = Q(match__kind=Match.Kind.CHALLENGE, number__gt=0)
"""Seats of agents that were challenged, which anyone can do at will. The challenger is seat 0."""
LONG_RECORD, SECONDS_KEPT = 1000, 60


@dataclass(frozen=True)
class Slice:
    """The counted matches that share a format, model, heading, role, result and versions."""

    game_key: str
    model: str
    apart: str
    role: str
    version_ids: tuple[int, ...]
    tally: Tally | ShareTally
    format_key: str = ""


@dataclass(frozen=True)
class Line:
    """A record for one format of a game on one model. Different ones are never added together."""

    game: Game
    model: str
    apart: str
    """The heading of matches that are recorded separately, or an empty string."""
    tally: Tally | ShareTally
    by_role: list[tuple[str, Tally | ShareTally]]
    format_heading: str = ""

    @property
    def has_repeats(self) -> bool:
        """Whether a setup may have been played many times, which would make an interval untrue."""
        return self.apart in REPEATABLE


@dataclass(frozen=True)
class Record:
    slices: list[Slice]
    void: int
    never_moved: int

    def overall(self) -> list[Line]:
        return _lines(self.slices)

    def played_versions(self) -> set[int]:
        return {version_id for each in self.slices for version_id in each.version_ids}

    def of_version(self, version_id: int) -> list[Line]:
        return _lines(each for each in self.slices if version_id in each.version_ids)

    def totals_of(self, version_id: int) -> list[Line]:
        """Return a version's lines with the kinds of match added, the site's own model first."""
        lines = _lines(
            each if each.apart in NEVER_ADDED else replace(each, apart="")
            for each in self.slices
            if version_id in each.version_ids
        )
        return sorted(lines, key=lambda line: line.model != settings.ENGINE.model_name)


def shown_record(agent: Agent, *, for_owner: bool = False) -> Record:
    """Return the agent's record. A house agent's long record is cached for a minute."""
    key = f"record:{agent.pk}"
    record: Record | None = caches["local"].get(key)
    if record is None:
        record = record_of(agent, for_owner=for_owner)
        if agent.is_house and sum(each.tally.played for each in record.slices) >= LONG_RECORD:
            caches["local"].set(key, record, SECONDS_KEPT)
    return record


def record_of(agent: Agent, *, for_owner: bool = False) -> Record:
    """Count the agent's record. Matches in a private club count only for its owner."""
    slices, void, never_moved = [], 0, 0
    for row in _counted_seats(for_owner).filter(agent=agent):
        if row["status"] == Match.Status.VOID:
            void += row["seats"]
        elif not row["moved"]:
            never_moved += row["seats"]
        else:
            slices.append(_slice(row))
    return Record(slices, void, never_moved)


@cache
def _counted_seats(for_owner: bool) -> QuerySet[Seat, Any]:
    seats = Seat.objects.recorded().unsealed() if for_owner else Seat.objects.public()
    rows: QuerySet[Seat, Any] = (
        seats.ended()
        .order_by()
        .values(
            "role",
            "moved",
            "outcome",
            *PINNED,
            game_key=F("match__game_key"),
            model=F("match__model"),
            division=F("match__division"),
            kind=F("match__kind"),
            status=F("match__status"),
            agreed=F("match__agreed"),
            format_key=_format_key(),
            # Where there are shares, a role goes with its seat.
            side=Case(When(share__isnull=False, then="number")),
        )
        .annotate(
            seats=Count("*"),
            points=Sum("score"),
            scored=Count("score"),
            shares=Sum("share"),
            squares=Sum(F("share") * F("share")),
        )
    )
    return rows


def _slice(row: dict[str, Any]) -> Slice:
    game = load_game(row["game_key"])
    roles = game.format_named(row["format_key"]).roles
    return Slice(
        game.key,
        row["model"],
        APART.get(row["division"]) or APART.get(row["kind"], ""),
        roles[row["side"]] if roles else row["role"],
        tuple(row[name] for name in PINNED),
        _tally(game, row),
        row["format_key"],
    )


def _tally(game: Game, row: dict[str, Any]) -> Tally | ShareTally:
    seats: int = row["seats"]
    outcome, agreed = row["outcome"], row["agreed"]
    if not game.has_winner:
        return ShareTally(seats, seats if agreed else 0, row["shares"], row["squares"])
    each = Tally.of(outcome, None, agreed, game.aim.counts_as(Outcome(outcome), agreed))
    return replace(each * seats, points=row["points"] or 0, scored=row["scored"])


def _format_key() -> Case:
    """Return `Game.format_of` as an SQL expression, which is empty for a game's first format."""
    later = (
        When(
            # In the marks' own order, so that a case's title rules most others out at once.
            Q(
                ("match__game_key", game.key),
                *((f"match__setup__{k}", v) for k, v in each.marks.items()),
            ),
            then=Value(each.key),
        )
        for game in all_games()
        for each in game.formats[1:]
    )
    return Case(*later, default=Value(""))


def _lines(slices: Iterable[Slice]) -> list[Line]:
    groups: dict[tuple[str, ...], dict[str, Any]] = defaultdict(dict)
    for each in sorted(
        slices, key=lambda s: (GAME_KEYS.index(s.game_key), s.format_key, s.model, s.apart, s.role)
    ):
        own = groups[each.game_key, each.format_key, each.model, each.apart]
        own[each.role] = own[each.role] + each.tally if each.role in own else each.tally
    return [
        Line(
            load_game(game_key),
            model,
            apart,
            reduce(add, by_role.values()),
            [(role, tally) for role, tally in by_role.items() if role],
            load_game(game_key).format_named(format_key).heading,
        )
        for (game_key, format_key, model, apart), by_role in groups.items()
    ]
