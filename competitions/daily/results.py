"""A day's table, a coach's streak, and the result to paste."""

from datetime import timedelta
from itertools import count, product
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, Value, When, Window
from django.db.models.functions import Rank

from accounts.allowance import today
from accounts.models import Coach
from competitions.daily.entering import BOARDS
from competitions.daily.models import Board, DailyEntry, Day
from matches.models import Match
from referee.game import Game
from referee.rules import Outcome

SQUARES = {Outcome.WIN: "🟩", Outcome.DRAW: "🟨", Outcome.LOSS: "🟥"}


def _aim(game: Game, seat: str) -> Case:
    """Return the game's aim as an SQL expression, for the seat at that lookup path."""
    cases = (
        When(
            Q(**{f"{seat}__outcome": outcome, f"{seat}__match__agreed": agreed}),
            then=Value(game.aim.of_outcome(outcome, agreed)),
        )
        for outcome, agreed in product(Outcome, (True, False))
    )
    return Case(*cases, default=Value(0.0))


def standings_of(day: Day) -> QuerySet[Any]:
    """Return the entries that finished every board, best first, with aim, points and place."""
    is_finished = Q(boards__seat__match__status=Match.Status.FINISHED)
    return (
        day.entries.filter(agent__closed_at=None, agent__owner__is_active=True)
        .annotate(
            finished=Count("boards", filter=is_finished),
            aim=Sum(_aim(day.game, "boards__seat")),
            points=Sum("boards__seat__score"),
        )
        .filter(finished=BOARDS)
        .annotate(place=Window(Rank(), order_by=[F("aim").desc(), F("points").desc()]))
        .order_by("place", "pk")
    )


def best_on(day: Day, number: int, most: int) -> QuerySet[Board]:
    boards = Board.objects.filter(
        entry__day=day,
        entry__agent__owner__is_active=True,
        number=number,
        seat__match__status=Match.Status.FINISHED,
    )
    ranked = boards.alias(aim=_aim(day.game, "seat")).order_by("-aim", "-seat__score", "pk")
    return ranked.select_related("seat__match")[:most]


def streak_of(coach: Coach) -> int:
    """Return how many days in a row the coach has entered. Today cannot break the streak yet."""
    days = set(DailyEntry.objects.filter(agent__owner=coach).values_list("day__date", flat=True))
    last = today() if today() in days else today() - timedelta(1)
    return next(length for length in count() if last - timedelta(length) not in days)


def result_text(day: Day, boards: list[Board], streak: int, link: str) -> str:
    """Return the result as text to share, which gives away no setup."""
    squares = "".join(SQUARES[board.seat.counts_as] for board in boards)
    points = sum(board.seat.score or 0 for board in boards)
    run = f", {streak} days in a row" if streak > 1 else ""
    title = f"Sideline daily {day.game.title}, {day.date.day} {day.date:%b %Y}"
    return f"{title}\n{squares} {points} points against {day.opponent}{run}\n{link}"
