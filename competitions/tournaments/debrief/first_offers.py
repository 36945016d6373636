"""What each role first asked for, against what it got."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from competitions.tournaments.debrief.negotiation import Negotiation
from competitions.tournaments.draw.lessons import clear_link
from referee.bargaining.scenario import SEATS


class Mean(NamedTuple):
    """Shares of a role's best. No deal gets 0."""

    asked: float
    got: float
    size: int


@dataclass(frozen=True)
class FirstOffers:
    role: str
    is_in_person: bool
    halves: Sequence[Mean]
    """Of the players who asked for less, and then more. There is one if all asked alike."""
    link: int
    """1 if asking for more clearly got more, -1 if it got less, and otherwise 0."""


def first_offers(negotiations: Sequence[Negotiation]) -> Iterator[FirstOffers]:
    """Yield a row for each role. People and agents meet different opponents, so are kept apart."""
    for is_in_person in (True, False):
        alike = [each for each in negotiations if each.is_in_person == is_in_person]
        for seat in SEATS:
            if players := _by_player(alike, seat):
                halves = _halves(players)
                link = clear_link(players) if len(halves) == 2 else 0
                # A link is claimed only if the figures beside it bear it out.
                link *= link * (halves[-1].got - halves[0].got) > 0
                yield FirstOffers(alike[0].scenario.roles[seat].name, is_in_person, halves, link)


def _by_player(negotiations: Sequence[Negotiation], seat: int) -> list[tuple[float, float]]:
    """Return each player's mean first ask and result. An agent opens alike in every match."""
    pairs: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for each in negotiations:
        player, asked = each.sides[seat].coach_id, each.first_ask(seat)
        if player is not None and asked is not None:
            pairs[player].append((asked, each.shares[seat]))
    return sorted(_mean(own)[:2] for own in pairs.values())


def _halves(players: Sequence[tuple[float, float]]) -> list[Mean]:
    """Split as near the middle as can be, without parting two who asked for the same percentage."""
    asked = [round(100 * each[0]) for each in players]
    cuts = [n for n in range(1, len(asked)) if asked[n - 1] != asked[n]]
    cut = min(cuts, key=lambda n: abs(2 * n - len(asked)), default=0)
    return [_mean(half) for half in (players[:cut], players[cut:]) if half]


def _mean(pairs: Sequence[tuple[float, float]]) -> Mean:
    return Mean(fmean(each[0] for each in pairs), fmean(each[1] for each in pairs), len(pairs))
