"""Reviews of stored matches. The analysis itself is each game's own."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from agents.models import Agent
from coaching.models import MatchReview
from matches.access import MatchAccess, Visitor
from matches.models import Match
from matches.records import CHALLENGED
from players.reading.saved import tactics_of
from referee.catalog import load_game
from referee.game import Game
from referee.review import Breach, Review, Slip

MATCHES_REVIEWED = 30


@dataclass(frozen=True)
class Recurring:
    game: Game
    lesson: Slip
    matches: int
    latest_match_id: int
    latest_seat: int


def review_of(access: MatchAccess, seat: int) -> Review | None:
    """Return None for a game that has no reviews."""
    review = access.match.game.review
    return review(access.events, seat, access.names) if review else None


def own_breaches(access: MatchAccess) -> list[Breach]:
    """Return the tactics that the visitor's own agent broke. They quote its playbook."""
    if not (seat := access.own_seat):
        return []
    game = access.match.game
    tactics = tactics_of(game, seat.texts)
    found = game.breaches(access.events, seat.number, access.names, tactics)
    first_of_each = {breach.tactic.sentence: breach for breach in reversed(found)}
    return sorted(first_of_each.values(), key=lambda breach: breach.step)


def reviewable() -> QuerySet[Match]:
    return Match.objects.finished().public()


def store_review(match_id: int) -> None:
    if reviewable().filter(pk=match_id).exists():
        access = MatchAccess.or_404(match_id, Visitor())
        mistakes = [_kinds_of_mistake(access, seat) for seat in range(len(access.seats))]
        MatchReview.objects.get_or_create(match=access.match, defaults={"mistakes": mistakes})


def _kinds_of_mistake(access: MatchAccess, seat: int) -> list[str]:
    review = review_of(access, seat)
    remarks = review.remarks if review else ()
    return sorted({remark.kind for remark in remarks if remark.is_mistake and remark.seat == seat})


def recurring_mistakes(agent: Agent) -> list[Recurring]:
    """Return the mistakes made in two or more of the agent's latest matches, commonest first."""
    own = agent.seats.public().exclude(CHALLENGED)
    latest = own.filter(match__review__isnull=False).order_by("-match_id")
    rows = latest.values_list("match_id", "match__game_key", "number", "match__review__mistakes")
    matches = defaultdict(list)
    for match_id, game_key, seat, mistakes in rows[:MATCHES_REVIEWED]:
        for kind in mistakes[seat]:
            matches[load_game(game_key), kind].append((match_id, seat))
    found = [
        Recurring(game, game.lessons[kind], len(seats), *seats[0])
        for (game, kind), seats in matches.items()
        if len(seats) > 1 and kind in game.lessons
    ]
    return sorted(found, key=lambda each: -each.matches)
