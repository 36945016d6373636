"""Badges and points, each by a stated rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from accounts.models import Coach
from coaching.lab.trials import has_improved
from competitions.ladder.models import LedgerLine
from competitions.ladder.points import RANKED_POINTS, add_ledger_lines
from matches.models import Match, Seat
from matches.path import progress_of
from matches.records import CHALLENGED
from players.house import HOUSE_AGENTS
from referee.catalog import games_with_winners
from referee.game import Game
from referee.house import Level
from referee.rules import Outcome

GIANTS = [name for name, agent in HOUSE_AGENTS.items() if agent.level == Level.HARDEST]


@dataclass(frozen=True)
class Badge:
    key: str
    title: str
    rule: str
    points: int
    is_earned: Callable[[Seat, Sequence[Seat]], bool]
    """Whether a seat that moved earns the badge, given all the seats of its finished match."""
    counts_practice: bool = False
    """Whether practice can earn it. Mostly not, since a practice setup may be known."""

    @property
    def ledger_key(self) -> str:
        return f"badge:{self.key}"


def _won(seat: Seat) -> bool:
    """Whether the seat's outcome counts as a win by the game's aim."""
    return seat.counts_as == Outcome.WIN


def _beat_the_hardest(seat: Seat, seats: Sequence[Seat]) -> bool:
    losers = (other.name for other in seats if other.outcome == Outcome.LOSS)
    # Without tactics, one house agent plays like another.
    has_levels = seat.match.game.has_tactics
    return has_levels and _won(seat) and any(name in GIANTS for name in losers)


def _first_win_at(game: Game) -> Badge:
    return Badge(
        f"win-{game.key}",
        f"{game.title} winner",
        f"Win a match of {game.title}.",
        20,
        lambda seat, _: _won(seat) and seat.match.game_key == game.key,
    )


def _whole_path_of(game: Game) -> Badge:
    def is_earned(seat: Seat, seats: Sequence[Seat]) -> bool:
        if not (seat.agent and _won(seat) and seat.match.game_key == game.key):
            return False
        return not progress_of(seat.agent)[game.key].rival

    rule = f"Beat every rival on the path of {game.title}."
    return Badge(f"path-{game.key}", f"{game.title} champion", rule, 100, is_earned, True)


def all_badges() -> list[Badge]:
    return [
        Badge("debut", "Debut", "Finish a match in which your agent moves.", 10, lambda *_: True),
        Badge(
            "coached",
            "It worked",
            "Test a change until it is sure to help, and then finish a match.",
            30,
            lambda seat, _: seat.agent is not None and has_improved(seat.agent),
        ),
        Badge(
            "ranked",
            "On the ladder",
            "Finish a ranked match.",
            20,
            lambda seat, _: seat.match.kind == Match.Kind.RANKED,
        ),
        Badge(
            "giant",
            "Giant killer",
            f"Win a match that {' or '.join(GIANTS)} loses.",
            50,
            _beat_the_hardest,
        ),
        *map(_first_win_at, games_with_winners()),
        Badge(
            "path",
            "First step",
            "Win a match on the path.",
            10,
            lambda seat, _: _won(seat) and seat.match.kind == Match.Kind.PATH,
        ),
        *map(_whole_path_of, games_with_winners()),
    ]


def badges_of(coach: Coach) -> list[tuple[Badge, bool]]:
    held = set(coach.ledger.filter(key__startswith="badge:").values_list("key", flat=True))
    return [(badge, badge.ledger_key in held) for badge in all_badges()]


def badges_from(match: Match, coach_id: int) -> list[Badge]:
    keys = set(LedgerLine.objects.filter(coach=coach_id, match=match).values_list("key", flat=True))
    return [badge for badge in all_badges() if badge.ledger_key in keys]


def award(match: Match) -> None:
    seats = list(match.seats.select_related("agent").order_by())
    numbers = set(
        match.seats.filter(moved=True).exclude(CHALLENGED).values_list("number", flat=True)
    )
    earning = (seat for seat in seats if seat.number in numbers)
    add_ledger_lines([line for seat in earning for line in _earned(seat, seats)])


def _earned(seat: Seat, seats: Sequence[Seat]) -> Iterator[LedgerLine]:
    if not (seat.agent and (coach_id := seat.agent.owner_id)):
        return
    if seat.match.kind == Match.Kind.RANKED:
        reason = f"A ranked {seat.outcome} at {seat.match.game.title}"
        if seat.counts_as != seat.outcome:
            reason += f", which counts as a {seat.counts_as}"
        amount = RANKED_POINTS[seat.counts_as]
        yield LedgerLine(
            coach_id=coach_id, key=f"match:{seat.match_id}", amount=amount, reason=reason
        )
    for badge in all_badges():
        may_count = badge.counts_practice or seat.match.kind != Match.Kind.PRACTICE
        if may_count and badge.is_earned(seat, seats):
            reason = f"Badge: {badge.title}"
            yield LedgerLine(
                coach_id=coach_id,
                key=badge.ledger_key,
                amount=badge.points,
                reason=reason,
                match=seat.match,
            )
