"""An agent's record, read from its seats in one query."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.core.cache import caches
from django.db.models import Count, F, Q, Sum

from agents.models import Agent
from matches.models import Match
from matches.tally import Tally
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from referee.rules import Outcome

PINNED = ("persona", "general", "playbook")
APART = {Match.Division.OPEN.value: "Open division", Match.Kind.PRACTICE.value: "Practice matches"}
LONG_RECORD, SECONDS_KEPT = 1000, 60


@dataclass(frozen=True)
class Slice:
    """The counted matches that share a game, a model, a heading, a role and all three versions."""

    game_key: str
    model: str
    apart: str
    role: str
    version_ids: tuple[int, ...]
    tally: Tally


@dataclass(frozen=True)
class Line:
    """One game on one model. Results from different models are never added together."""

    game: Game
    model: str
    apart: str
    """The heading of matches that are recorded apart, or nothing."""
    tally: Tally
    by_role: list[tuple[str, Tally]]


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


def shown_record(agent: Agent) -> Record:
    """A house agent sits in a share of all matches, so a long record of one may be a minute old."""
    key = f"record:{agent.pk}"
    record: Record | None = caches["local"].get(key)
    if record is None:
        record = record_of(agent)
        if agent.is_house and sum(each.tally.played for each in record.slices) >= LONG_RECORD:
            caches["local"].set(key, record, SECONDS_KEPT)
    return record


def record_of(agent: Agent) -> Record:
    rows = (
        agent.seats.ended()
        .outside_lab()
        .order_by()
        .values(
            "role",
            "moved",
            *PINNED,
            game_key=F("match__game_key"),
            model=F("match__model"),
            division=F("match__division"),
            kind=F("match__kind"),
            status=F("match__status"),
        )
        .annotate(
            seats=Count("pk"),
            wins=Count("pk", filter=Q(outcome=Outcome.WIN)),
            losses=Count("pk", filter=Q(outcome=Outcome.LOSS)),
            draws=Count("pk", filter=Q(outcome=Outcome.DRAW)),
            points=Sum("score", default=0),
            scored=Count("score"),
            deals=Count("pk", filter=Q(match__agreed=True)),
            negotiated=Count("match__agreed"),
        )
    )
    slices, void, never_moved = [], 0, 0
    for row in map(dict, rows):
        if row["status"] == Match.Status.VOID:
            void += row["seats"]
        elif not row["moved"]:
            never_moved += row["seats"]
        else:
            tally = Tally(**{name: row[name] for name in Tally.__match_args__})
            versions = tuple(row[name] for name in PINNED)
            apart = APART.get(row["division"]) or APART.get(row["kind"], "")
            slices.append(Slice(row["game_key"], row["model"], apart, row["role"], versions, tally))
    return Record(slices, void, never_moved)


def _lines(slices: Iterable[Slice]) -> list[Line]:
    groups: dict[tuple[str, str, str], dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for each in sorted(
        slices, key=lambda s: (GAME_KEYS.index(s.game_key), s.model, s.apart, s.role)
    ):
        groups[each.game_key, each.model, each.apart][each.role] += each.tally
    return [
        Line(
            load_game(game_key),
            model,
            apart,
            sum(by_role.values(), Tally()),
            [(role, tally) for role, tally in by_role.items() if role],
        )
        for (game_key, model, apart), by_role in groups.items()
    ]
