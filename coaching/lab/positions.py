"""The matches and positions that a change is tested on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from agents.models import Agent
from coaching.models import Job, KeptPosition
from matches.models import Match, Seat, StoredMove
from matches.redactions import Redactions
from matches.storage import steps_of
from players.turn import Texts, Turn
from referee.game import Game
from referee.moves import Answer
from referee.position import Position
from referee.shapes import JsonObject, Names

MOST_POSITIONS = 20
MOST_KEPT = 20


@dataclass(frozen=True)
class Place:
    """A position in which the agent is to move: from one of its matches, or a game's drill."""

    position: Position
    seat: int
    names: Names
    title: str
    acceptable: Sequence[JsonObject] = ()
    """The right moves, if it has any."""
    point: str = ""
    """Why they are right."""
    is_kept: bool = False
    redactions: Redactions | None = None
    played: Answer | None = None

    def turn(self, game: Game, texts: Texts) -> Turn:
        return Turn.at(game, self.position, self.seat, self.names, texts)


def can_be_replayed(match: Match) -> bool:
    is_open = match.is_finished and not match.is_confidential
    return is_open and match.rules_version == match.game.rules.version


def kept_positions(agent: Agent, game: Game) -> QuerySet[KeptPosition]:
    return KeptPosition.objects.filter(
        seat__agent=agent,
        seat__match__game_key=game.key,
        seat__match__rules_version=game.rules.version,
    ).select_related("seat")


def latest_seats(agent: Agent, game: Game, first: int | None = None) -> list[Seat]:
    """Return the agent's seat in each of its latest setups, with the match `first` in front."""
    played = agent.seats.finished().recorded().unsealed().filter(moved=True)
    played = played.filter(match__game_key=game.key, match__rules_version=game.rules.version)
    played = played.select_related("match").order_by("-match")
    setups: dict[tuple[str, int], Seat] = {}
    for seat in (*(played.filter(match=first) if first else ()), *played[:MOST_POSITIONS]):
        setups.setdefault((seat.match.seed, seat.number), seat)
    return list(setups.values())


def choose_positions(agent: Agent, game: Game, seats: Sequence[Seat]) -> list[JsonObject]:
    """Return the kept positions, and those of `seats`. The game's drills make up the number."""
    kept = list(kept_positions(agent, game).values_list("seat", "step", "title", "acceptable"))
    own = reduce(or_, (Q(match=each.match_id, seat=each.number) for each in seats), Q(pk=0))
    moves = list(StoredMove.objects.filter(own).values_list("match", "step"))
    latest = [(each.pk, step) for each in seats for match, step in moves if match == each.match_id]
    taken = {(seat, step) for seat, step, *_ in kept}
    others: list[JsonObject] = [
        *({"seat": seat, "step": step} for seat, step in latest if (seat, step) not in taken),
        *({"drill": drill.key} for drill in game.drills),
    ]
    return [
        *(
            {"seat": seat, "step": step, "kept": True, "title": title, "acceptable": acceptable}
            for seat, step, title, acceptable in kept
        ),
        *others[: max(MOST_POSITIONS - len(kept), MOST_POSITIONS // 2)],
    ]


def places_of(job: Job) -> Iterator[Place]:
    """Yield a test's positions in order, folding each match once."""
    game, stored = job.game, job.request["positions"]
    ids = {each["seat"] for each in stored if "seat" in each}
    seats = Seat.objects.select_related("match").in_bulk(ids)
    redactions = {pk: Redactions.of(seat.match) for pk, seat in seats.items()}
    steps = {
        (pk, position.step): (position, answers)
        for pk, seat in seats.items()
        for position, answers in steps_of(seat.match, redactions[pk])
    }
    drills = {drill.key: drill for drill in game.drills}
    for each in stored:
        if "drill" in each:
            drill = drills[each["drill"]].played_by(job.request["name"])
            position = drill.position(game.rules)
            yield Place(
                position, drill.seat, drill.names, drill.title, drill.acceptable, drill.point
            )
            continue
        seat, (position, answers) = seats[each["seat"]], steps[each["seat"], each["step"]]
        yield Place(
            position,
            seat.number,
            [other.name for other in redactions[seat.pk].seats],
            each.get("title") or f"Match {seat.match_id}, move {position.step}",
            each.get("acceptable", ()),
            is_kept=each.get("kept", False),
            redactions=redactions[seat.pk],
            played=answers[seat.number],
        )
