"""A coach's daily entries. Deleting an agent takes its entries with it."""

from accounts.models import Coach
from daily.models import Board
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    """An open day's matches are sealed, so they come in a later download."""
    boards = Board.objects.filter(entry__agent__owner=coach).order_by("pk")
    fields = ("entry__day__date", "number", "seat__match", "seat__outcome", "seat__score")
    return {"daily": list(boards.values(*fields))}
