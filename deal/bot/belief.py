"""What the Deal bot believes of the other side's values, from their offers and their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from math import fsum
from operator import lt, mul
from typing import NamedTuple

from deal.bot.hearing import Heard, heard
from deal.knowledge import Knowledge
from deal.pile import ITEMS, PILE_WORTH, Items, rest, valuations, worth
from referee.views import View, of_kind

# What a list of values keeps of its weight for each claim that it does not fit, by tactic.
MISFIT = {"": 0.2, "believe": 0.001, "verify": 0.001, "doubt": 0.001, "infer": 1.0}
# The same, for each demand that includes an item which the list makes worthless.
IDLE_DEMAND = 0.5
# The same, for each demand that it makes worth more than the one before.
RISING_DEMAND = 0.05
# The chance above which the bot thinks that it is ahead, or behind.
SURE = 2 / 3


class Claim(NamedTuple):
    """That one item of a type is worth from `low` to `high` points, and perhaps most of all."""

    item: int
    low: int
    high: int = PILE_WORTH
    is_most: bool = False

    def fits(self, values: Items) -> bool:
        value = values[self.item]
        return self.low <= value <= self.high and (not self.is_most or value == max(values))

    def reversed(self) -> "Claim":
        """Return what is so if this claim is a bluff."""
        return Claim(self.item, 0, 0) if self.low else Claim(self.item, 1)


@dataclass(frozen=True, slots=True)
class Belief:
    counts: Items
    own: Items
    chances: Mapping[Items, float]
    """The chance of each list of values that the other side may hold."""
    expected: tuple[float, ...]
    """What one item of each type is worth to them, on average."""
    favourite: int | None
    """The type that they probably value most."""

    def left_to_them(self, share: Items) -> float:
        """Return the points that the other side is expected to score, if the bot gets `share`."""
        return fsum(map(mul, rest(self.counts, share), self.expected))

    def chance_ahead(self, share: Items) -> float:
        """Return the chance that `share` outscores the rest of the pile. A draw counts as half."""
        ours, left = worth(share, self.own), rest(self.counts, share)
        theirs = ((sum(map(mul, left, values)), p) for values, p in self.chances.items())
        return sum(p if ours > points else p / 2 for points, p in theirs if ours >= points)

    def is_ahead(self, share: Items) -> bool:
        return self.chance_ahead(share) > SURE

    def is_behind(self, share: Items) -> bool:
        return self.chance_ahead(share) < 1 - SURE


def messages_to(view: View) -> list[Heard]:
    """Return what the bot heard with each of the other side's offers."""
    return [heard(e.say) for e in of_kind(view.events, "propose") if e.seat != view.seat]


def belief_of(known: Knowledge, messages: Sequence[Heard], trust: str = "") -> Belief:
    """Weigh the other side's possible values. `trust` is the key of the tactic for their words."""
    claims = frozenset(claim for message in messages for claim in _claims(message))
    if trust == "verify" and any(_is_contradicted(claim, known) for claim in claims):
        trust = "infer"
    if trust == "doubt":
        claims = frozenset(claim.reversed() for claim in claims)
    return _weighed(known.counts, known.values, tuple(known.offers), claims, MISFIT[trust])


@lru_cache(maxsize=1024)
def possible_values(counts: Items, own: Items) -> Sequence[Items]:
    """Return the lists of values that the rules allow the other side, given one's own."""
    return [values for values in valuations(counts) if values != own and any(map(mul, values, own))]


def likelihood(demands: Sequence[Items], values: Items) -> float:
    """Weigh how likely these demands are, from a player with these values.

    Players open high, come down, and seldom ask for what is worthless to them.
    """
    asked = [worth(keep, values) for keep in demands]
    weight = RISING_DEMAND ** sum(map(lt, asked, asked[1:]))
    for turn, (keep, points) in enumerate(zip(demands, asked, strict=True)):
        weight *= ((points + 1) / (PILE_WORTH + 1)) ** (1 if turn else 4)
        if 0 in compress(values, keep):
            weight *= IDLE_DEMAND
    return weight


def _claims(message: Heard) -> Iterator[Claim]:
    yield from (Claim(item, 1) for item in message.wants)
    yield from (Claim(item, 0, 0) for item in message.spurns)
    yield from (Claim(item, points, points) for item, points in message.points.items())
    if message.most is not None:
        yield Claim(message.most, 1, is_most=True)


def _is_contradicted(claim: Claim, known: Knowledge) -> bool:
    """Return whether an offer gave away all of a favourite, or held back a worthless type."""
    offered = [offer[claim.item] for offer in known.offers]
    if claim.low:
        return known.counts[claim.item] in offered
    return min(offered) < known.counts[claim.item]


@lru_cache(maxsize=2048)
def _weighed(
    counts: Items, own: Items, offers: tuple[Items, ...], claims: frozenset[Claim], misfit: float
) -> Belief:
    demands = [rest(counts, offer) for offer in offers]
    # A match file may give values that the rules would never draw.
    lists = possible_values(counts, own) or [own]
    weights = [likelihood(demands, values) for values in lists]
    if claims:
        misfits = (sum(not claim.fits(values) for claim in claims) for values in lists)
        weights = [weight * misfit**count for weight, count in zip(weights, misfits, strict=True)]
    total = sum(weights)
    chances = {values: weight / total for values, weight in zip(lists, weights, strict=True)}
    expected = tuple(sum(map(mul, each, chances.values())) for each in zip(*lists, strict=True))
    favourite = _favourite(chances) if offers else None
    # One of seven hats cannot be worth most, but the seven together can.
    in_all = list(map(mul, expected, counts))
    praised = [claim.item for claim in sorted(claims) if claim.is_most and misfit < 1]
    favourite = next((item for item in praised if in_all[item] == max(in_all)), favourite)
    return Belief(counts, own, chances, expected, favourite)


def _favourite(chances: Mapping[Items, float]) -> int | None:
    by_type = [
        sum(chance for values, chance in chances.items() if values[item] == max(values))
        for item in range(len(ITEMS))
    ]
    return by_type.index(max(by_type)) if max(by_type) > 0.5 else None
