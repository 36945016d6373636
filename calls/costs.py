"""What calls have cost, and what work is likely to."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Avg

from calls.models import WorkSpend
from players.model import Call, Reply
from players.prices import price_of
from referee.game import Format

# Tokens in and out: about the mean call in a long match of the most expensive game.
LARGE_CALL = (3100, 160)
MATCHES_SAMPLED = 30


@dataclass(frozen=True)
class Cost:
    tokens: int = 0
    dollars: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.tokens + other.tokens, self.dollars + other.dollars)

    def __sub__(self, other: "Cost") -> "Cost":
        return self + other * -1

    def __mul__(self, times: float) -> "Cost":
        return Cost(round(self.tokens * times), self.dollars * times)

    def at_least(self, other: "Cost") -> "Cost":
        return Cost(max(self.tokens, other.tokens), max(self.dollars, other.dollars))


NOTHING = Cost()


def priced(input_tokens: int, output_tokens: int) -> Cost:
    dollars = price_of(settings.ENGINE, input_tokens, output_tokens) or 0
    return Cost(input_tokens + output_tokens, dollars)


def billed(call: Call | Reply) -> Cost:
    """Return a call's cost: the server's own figure if it gave one, or else the list price."""
    if call.dollars:
        return Cost(call.input_tokens + call.output_tokens, call.dollars)
    return priced(call.input_tokens, call.output_tokens)


def cost_of(calls: Iterable[Call]) -> Cost:
    return sum(map(billed, calls), NOTHING)


def likely_call() -> Cost:
    return priced(*LARGE_CALL)


def likely_match(game_format: Format) -> Cost:
    """Estimate a match's cost: that of a long one, or the site's recent mean if that is more."""
    # Call by call, because a price list may charge more for one very long prompt.
    calls, (read, written) = game_format.calls, game_format.tokens
    long = priced(read // calls, written // calls) * calls
    samples = WorkSpend.objects.filter(
        is_sample=True, format_key=game_format.key, model=settings.ENGINE.model_name
    )
    means = samples.order_by("-pk")[:MATCHES_SAMPLED].aggregate(
        mean_tokens=Avg("tokens", default=0), mean_dollars=Avg("dollars", default=0)
    )
    return long.at_least(Cost(round(means["mean_tokens"]), means["mean_dollars"]))
