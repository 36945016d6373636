"""What a morning recap says."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from agents.models import Agent
from calls.budget import limit_named_in
from coaching.suggestions import search_of
from competitions.ladder.models import RatingChange, Recap, display_rating
from competitions.ladder.night import DAYS_AWAY
from matches.access import MatchAccess, Visitor
from matches.models import Match, Seat
from matches.tally import Tally
from referee.aim import CREDIT
from referee.game import Game
from referee.rules import Outcome

OUTAGE = "The site's model was down"
LIMITS = {
    "budget": "The site's daily budget ran out",
    "quota": "The site's quota with the model's provider was used up",
}


@dataclass(frozen=True)
class GameNight:
    game: Game
    tally: Tally
    rating: int
    change: int


@dataclass(frozen=True)
class Highlight:
    match: Match
    change: int
    verdict: str
    """Why it ended as it did."""


@dataclass(frozen=True)
class AgentNight:
    agent: Agent
    games: list[GameNight]
    not_counted: int
    best: Highlight | None
    worst: Highlight | None
    to_try: tuple[Game, str] | None
    voids: list[tuple[str, int]]
    """How many matches an outage, the budget or a quota voided. None is among `not_counted`."""

    @property
    def has_reviews(self) -> bool:
        return any(each.game.review for each in self.games)


def contents(recap: Recap) -> list[AgentNight]:
    """Build the recap for each agent. It is not stored, so it holds no copy of a name."""
    seats = Seat.objects.filter(agent__owner=recap.coach_id, match__nights=recap.night_id)
    by_agent = defaultdict(list)
    for seat in seats.select_related("agent", "match").order_by("agent", "match"):
        if seat.agent:
            by_agent[seat.agent].append(seat)
    return [_agent_night(agent, own) for agent, own in by_agent.items()]


def is_last_before_pause(recap: Recap) -> bool:
    """Whether autoplay pauses next, which an absent coach can learn only from the email."""
    return (recap.night.day - recap.coach.seen_on).days >= DAYS_AWAY


def _agent_night(agent: Agent, seats: list[Seat]) -> AgentNight:
    by_match = {seat.match_id: seat for seat in seats}
    rows = agent.rating_changes.filter(rated__match__in=by_match).select_related("rated")
    rated = [(by_match[change.rated.match_id], change) for change in rows.order_by("rated")]
    by_game = defaultdict(list)
    for seat, change in rated:
        by_game[seat.match.game].append((seat, change))
    games = [
        GameNight(
            game,
            sum((seat.tally for seat, _ in played), Tally()),
            rating=display_rating(played[-1][1].after),
            change=sum(change.amount for _, change in played),
        )
        for game, played in by_game.items()
    ]
    best, worst = _best_and_worst(agent, rated)
    to_try = _tried_line(agent, by_game)
    lost = Counter(filter(None, (_why_void(seat.match) for seat in seats)))
    not_counted = len(seats) - len(rated) - lost.total()
    return AgentNight(agent, games, not_counted, best, worst, to_try, [*lost.items()])


def _why_void(match: Match) -> str:
    return LIMITS.get(limit_named_in(match.void_reason), OUTAGE if match.void_cause else "")


def _best_and_worst(
    agent: Agent, rated: list[tuple[Seat, RatingChange]]
) -> tuple[Highlight | None, Highlight | None]:
    """Pick the best and worst match by aim, then rating change. No loss is best, no win worst."""
    ranked = sorted(rated, key=lambda pair: (CREDIT[pair[0].counts_as], pair[1].amount))
    best = worst = None
    if ranked and ranked[-1][0].outcome != Outcome.LOSS:
        best = _highlight(agent, *ranked.pop())
    if ranked and ranked[0][0].outcome != Outcome.WIN:
        worst = _highlight(agent, *ranked[0])
    return best, worst


def _highlight(agent: Agent, seat: Seat, change: RatingChange) -> Highlight:
    access = MatchAccess.or_404(seat.match_id, Visitor(agent.owner_id))
    verdict = access.match.game.verdict(access.events, access.names)
    return Highlight(access.match, change.amount, f"{access.match.result_line}. {verdict}")


def _tried_line(agent: Agent, games: Iterable[Game]) -> tuple[Game, str] | None:
    """Return a line that a review has found already, since a new search would take too long."""
    searches = ((game, search_of(agent, game)) for game in games)
    return next(((game, s.found.edit.line) for game, s in searches if s and s.found), None)
