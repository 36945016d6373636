"""From a request to an opening position, and who sits where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings

from agents.models import Agent
from matches.match_request import CannotStart, MatchRequest
from matches.models import Match, Seat
from matches.parameters import parse_int
from matches.path import Progress, progress_of, table_around
from matches.path_stage import PathStage
from matches.seating import house_agents
from players.difficulty import easiest_first
from players.lessons import lesson_lineup
from referee.chance import Chance, fresh_seed
from referee.game import Format, Game
from referee.position import Position
from referee.views import first


class Attempt(NamedTuple):
    """A match's place in a stage of the path."""

    rival: str
    setup: int
    repeats: int | None
    """The id of the last match on the same seed, which the result is compared with."""


@dataclass(frozen=True)
class Lineup:
    """A match that an agent is about to start. The house fills the seats that are left."""

    opening: Position
    kind: Match.Kind = Match.Kind.PLAY
    seat: int = 0
    others: Mapping[int, Agent] = field(default_factory=dict)
    """Other agents, by seat. They pay nothing, and stay free to play other matches."""
    attempt: Attempt | None = None
    club_id: int | None = None
    """The club whose setup it repeats. A club's case stays within it."""
    is_confidential: bool = False


def lineup_for(agent: Agent, request: MatchRequest, rivals: Sequence[Agent]) -> Lineup:
    progress = progress_of(agent)[request.game.key] if request.kind == Match.Kind.PATH else None
    if progress and progress.stage:
        return _in_the_stage(progress.stage, is_fresh=bool(request.fresh))
    if request.setup:
        return _same_setup(seat_to_repeat(agent, request), Match.Kind(request.kind))
    if progress:
        return _on_the_path(progress, request.opponent)
    others = [house_agents()[request.opponent]] if request.opponent else rivals
    game, kind, role = request.game, Match.Kind(request.kind), request.role
    while True:
        lineup = lineup_with(game, others, kind, request.game_format, role)
        if role not in game.roles or _role_at_seat_zero(lineup.opening) == role:
            return lineup


def lineup_with(
    game: Game,
    others: Sequence[Agent],
    kind: Match.Kind,
    game_format: Format | None = None,
    role: str = "",
) -> Lineup:
    coached = [0, *(seat for seat, other in enumerate(others, 1) if not other.is_house)]
    opening = game.opening(fresh_seed(), game_format, coached)
    own, *rest = game.seat_order(opening, role)
    return Lineup(opening, kind, own, dict(zip(rest, others, strict=False)))


def seat_to_repeat(agent: Agent, request: MatchRequest) -> Seat:
    """Return the agent's seat in the match whose setup is requested. Raises CannotStart.

    That match must be finished and not confidential, or its setup would give its secrets away.
    """
    seats = (
        agent.seats.finished()
        .unsealed()
        .filter(
            match=parse_int(request.setup) or 0,
            match__is_confidential=False,
            match__game_key=request.game.key,
            match__rules_version=request.game.rules.version,
        )
    )
    if request.kind == Match.Kind.PATH:
        seats = seats.filter(match__kind=Match.Kind.PATH)
    if seat := seats.select_related("match").first():
        return seat
    raise CannotStart(
        f"That setup cannot be played again. It must be one that {agent.name} has finished, "
        "under today's rules."
    )


def _in_the_stage(stage: PathStage, *, is_fresh: bool) -> Lineup:
    if (number := stage.next_setup) is None:
        raise CannotStart("This playbook has tried every setup. Change a line first.")
    earlier = [seat.match for seat in stage.attempts_at(number)]
    seed = _stage_seed(stage, number, [int(match.seed) for match in earlier], is_fresh=is_fresh)
    opening, names = lesson_lineup(stage.game, stage.lesson, seed)
    house = house_agents()
    repeats = earlier[-1].pk if earlier and earlier[-1].seed == str(seed) else None
    others = {seat: house[name] for seat, name in names.items()}
    return Lineup(opening, Match.Kind.PATH, 0, others, Attempt(stage.lesson.rival, number, repeats))


def _stage_seed(stage: PathStage, number: int, played: list[int], *, is_fresh: bool) -> int:
    """Choose a setup's seed. Where a replay gives roles away, it is one not played, if possible."""
    seeds, role = stage.lesson.setups[number - 1], stage.lesson.role
    unseen = [seed for seed in seeds if seed not in played]
    if played and not settings.ENGINE.is_practice and not is_fresh:
        if not role:
            return played[-1]
        is_fresh = not unseen or played[-1] not in seeds
    if not is_fresh:
        # By lot, so that no playbook can be written for the table that is to come.
        others = [seed for seed in seeds if seed not in played[-1:]]
        return Chance(fresh_seed()).pick(unseen or others or seeds, "seed")
    while True:
        seed = fresh_seed()
        if not role or _role_at_seat_zero(stage.game.opening(seed)) == role:
            return seed


def _on_the_path(progress: Progress, chosen: str) -> Lineup:
    """Line up against `chosen`, or the next rival to beat, or the hardest once all are beaten."""
    game = progress.game
    rival = chosen or progress.rival or easiest_first(game)[-1]
    house = house_agents()
    return lineup_with(game, [house[n] for n in table_around(game, rival)], Match.Kind.PATH)


def _same_setup(seat: Seat, kind: Match.Kind) -> Lineup:
    """Line up an old match's seed, seat and house agents. The house replaces other coaches."""
    old, game = seat.match, seat.match.game
    seats = list(old.seats.select_related("agent"))
    house = {each.number: each.agent for each in seats if each.agent and each.agent.is_house}
    others = [each.number for each in seats if each.number != seat.number]
    opening = Position.opening(game.rules, int(old.seed), game.seated(old.setup, others))
    return Lineup(opening, kind, seat.number, house, club_id=old.club_id)


def _role_at_seat_zero(opening: Position) -> str:
    return str(first(opening.view(0, ()).events, "role")["role"])
