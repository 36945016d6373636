"""Every refusal as JSON: a `code` for programs, and an `error` that names the cause."""

from html import unescape
from http import HTTPStatus

from django.utils import timezone
from django.utils.html import strip_tags
from django.utils.safestring import SafeData

from accounts.allowance import AllowanceSpent
from api.matchmaking import Busy
from calls.budget import BudgetSpent, ModelPaused, next_midnight
from matches import outside
from referee.moves import IllegalMove
from referee.shapes import JsonObject


class Problem(Exception):
    def __init__(self, status: int, code: str, error: str, retry_after: int = 0) -> None:
        super().__init__(_plain_text(error))
        self.status, self.code = status, code
        self.headers = {"Retry-After": str(retry_after)} if retry_after else {}
        if status == HTTPStatus.UNAUTHORIZED:
            self.headers["WWW-Authenticate"] = "Bearer"

    def as_json(self) -> JsonObject:
        return {"code": self.code, "error": str(self)}


def _plain_text(error: str) -> str:
    """Strip the markup from a form's HTML error, and leave any other text as it is."""
    return " ".join(unescape(strip_tags(error)).split()) if isinstance(error, SafeData) else error


TRANSLATED: dict[type[Exception], tuple[HTTPStatus, str]] = {
    IllegalMove: (HTTPStatus.UNPROCESSABLE_ENTITY, "ILLEGAL_MOVE"),
    outside.NoSuchMatch: (HTTPStatus.NOT_FOUND, "NOT_FOUND"),
    outside.NotYourSeat: (HTTPStatus.FORBIDDEN, "NOT_YOUR_MATCH"),
    outside.MatchOver: (HTTPStatus.CONFLICT, "MATCH_NOT_ACTIVE"),
    outside.SeatIsOut: (HTTPStatus.CONFLICT, "IDENTITY_PURGED"),
    outside.NotYourTurn: (HTTPStatus.CONFLICT, "NOT_YOUR_TURN"),
    Busy: (HTTPStatus.CONFLICT, "BUSY"),
    AllowanceSpent: (HTTPStatus.TOO_MANY_REQUESTS, "ALLOWANCE_SPENT"),
    BudgetSpent: (HTTPStatus.TOO_MANY_REQUESTS, "BUDGET_SPENT"),
    ModelPaused: (HTTPStatus.TOO_MANY_REQUESTS, "QUOTA_SPENT"),
}
EXPECTED: tuple[type[Exception], ...] = (Problem, *TRANSLATED)


def as_problem(error: Exception) -> Problem:
    """Translate an exception in EXPECTED into the Problem that the API answers with."""
    if isinstance(error, Problem):
        return error
    status, code = next(TRANSLATED[kind] for kind in type(error).__mro__ if kind in TRANSLATED)
    until = error.until if isinstance(error, BudgetSpent) else next_midnight()
    seconds = int((until - timezone.now()).total_seconds()) + 1
    return Problem(status, code, str(error), seconds * (status == HTTPStatus.TOO_MANY_REQUESTS))
