"""What a start button sends, what it costs, and why it is disabled if it is."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from django.core.cache import caches

from accounts.allowance import AllowanceSpent, matches_left, too_few_matches
from agents.models import Agent
from agents.roster import check_not_resting
from calls.budget import BudgetSpent, RemainingBudget, check_not_paused
from calls.costs import NOTHING, Cost
from calls.models import Lane
from matches.challenges import sender_of
from matches.lineups import seat_to_repeat
from matches.match_request import CannotStart, MatchRequest, request_of
from matches.models import Match, Seat
from matches.path import Progress, progress_of
from matches.reservations import likely_cost
from referee.game import Format, Game

SECONDS_ESTIMATES_KEPT = 60


@dataclass(frozen=True)
class Offer:
    agent: Agent
    request: MatchRequest
    cost: int
    refusal: str
    words: str = ""
    """The label of a button that repeats a match, such as "play ranked again"."""


class Offers:
    """Makes one agent's offers, reading its allowance and the site's budget only once."""

    def __init__(self, agent: Agent) -> None:
        assert agent.owner
        self.agent, self.plan, self.balance = agent, agent.owner.plan, matches_left(agent.owner)
        self.obstacle = ""
        self._room = RemainingBudget(Lane.PLAY)
        self._by_format: dict[str, str] = {}
        try:
            check_not_resting(agent)
            check_not_paused()
            self._room.check(NOTHING)
        except (AllowanceSpent, BudgetSpent) as refusal:
            self.obstacle = refusal.reason

    @cached_property
    def progress(self) -> dict[str, Progress]:
        return progress_of(self.agent)

    def of(self, request: MatchRequest, game_format: Format | None = None) -> Offer:
        """Make the request's offer. Pass a format if the request does not name its setup."""
        game_format = game_format or request.game_format
        cost = 0 if request.is_free else self.plan.cost_of(game_format)
        shortage = too_few_matches(self.balance, cost) if self.balance.left < cost else ""
        refusal = self.obstacle or shortage or self._budget(game_format)
        return Offer(self.agent, request, cost, refusal)

    def _budget(self, game_format: Format) -> str:
        """Return why the site's budget would refuse the match, or an empty string."""
        if game_format.key not in self._by_format:
            self._by_format[game_format.key] = ""
            try:
                self._room.check(_likely_cost(game_format))
            except BudgetSpent as refusal:
                self._by_format[game_format.key] = refusal.reason
        return self._by_format.get(game_format.key, "")

    def plain(self, game: Game) -> Offer:
        """Return the offer of the game's Play button, which for a new agent is its first lesson."""
        is_lesson = game.path and self.progress[game.key].is_due_first_lesson
        kind = Match.Kind.PATH if is_lesson else Match.Kind.PLAY
        return self._plain(MatchRequest(game, kind, game.formats[0].key))

    def again(self, seat: Seat) -> Offer:
        """Offer that seat's match again, or a plain match if it cannot be repeated."""
        with suppress(CannotStart):
            if request := request_of(seat):
                return replace(self.of(request), words=f"{self._name(request)} again")
        return self._plain(MatchRequest(seat.match.game, format=seat.match.game_format.key))

    def again_at(self, game: Game, seat: Seat | None) -> Offer:
        """Offer that seat's match again if it is of this game, or else the last one requested."""
        if seat is None or seat.match.game_key != game.key:
            asked = self.agent.seats.filter(match__game_key=game.key, request__isnull=False)
            seat = asked.select_related("match").order_by("-match_id").first()
        return self.again(seat) if seat else self.plain(game)

    def _plain(self, request: MatchRequest) -> Offer:
        invitation = request.game_format.invitation
        return replace(self.of(request), words=invitation[0].lower() + invitation[1:])

    def _name(self, request: MatchRequest) -> str:
        """Return the button's words. Raises CannotStart if the setup or challenge is gone."""
        if request.setup:
            seat_to_repeat(self.agent, request)
        if request.kind == Match.Kind.PATH or request.assignment:
            return "play"
        if request.setup:
            return "practise this setup"
        if request.kind == Match.Kind.CHALLENGE:
            return f"play {sender_of(self.agent, request).name}"
        words = (
            "practise" if request.kind == Match.Kind.PRACTICE else "play",
            request.game_format.name,
            "ranked" if request.kind == Match.Kind.RANKED else "",
            request.opponent and f"against {request.opponent}",
            request.role and f"as {request.role}",
            request.seats and f"with {request.seats} players",
        )
        return " ".join(filter(None, words))


def _likely_cost(game_format: Format) -> Cost:
    """An estimate moves slowly, and a start makes its own. What is left is never cached."""
    key = f"likely-cost:{game_format.key}:{game_format.calls}:{hash(game_format.tokens)}"
    estimate = partial(likely_cost, Lane.PLAY, game_format)
    return caches["local"].get_or_set(key, estimate, SECONDS_ESTIMATES_KEPT) or NOTHING
