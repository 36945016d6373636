"""One finished match of a game with bargaining."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from referee.bargaining.better_deal import better_deal
from referee.bargaining.chart import offers_chart
from referee.bargaining.offers import Bargaining, Offer
from referee.bargaining.scenario import UNNAMED_ROLES, Package, Role, Scenario
from referee.events import Event
from referee.shapes import JsonObject, Seat
from referee.views import of_kind

BY_ORDER = (Role("Opener"), Role("Responder"))


@dataclass(frozen=True)
class Side:
    name: str
    """Empty where names are hidden."""
    coach_id: int | None
    """Who played it, in person or by their agent. None for the house."""


@dataclass(frozen=True)
class Negotiation:
    match_id: int
    scenario: Scenario
    sides: Sequence[Side]
    is_in_person: bool
    offers: Sequence[Offer]
    """The offers that could be answered, so none that was the match's last move."""
    agreed: Package | None
    walker: Seat | None = None

    @classmethod
    def of(
        cls,
        match_id: int,
        bargaining: Bargaining,
        scenario: Scenario,
        sides: Sequence[Side],
        moves: Sequence[Event],
        *,
        is_in_person: bool,
    ) -> "Negotiation":
        """Read a negotiation from the public events of a match's moves."""
        walker = next((event.seat for event in of_kind(moves, "walk")), None)
        offers, agreed = bargaining.offers(moves[:-1]), bargaining.agreement(moves)
        told = cls(match_id, scenario, sides, is_in_person, offers, agreed, walker)
        return told._opener_first() if scenario.roles == UNNAMED_ROLES else told

    def _opener_first(self) -> Self:
        """Put the side that opened in seat 0. With no roles, only order is alike across matches."""
        scenario = replace(self.scenario, roles=BY_ORDER)
        if scenario.first == 0:
            return replace(self, scenario=scenario)
        issues = tuple(replace(issue, points=issue.points[::-1]) for issue in scenario.issues)
        return replace(
            self,
            scenario=replace(scenario, issues=issues, walk_away=scenario.walk_away[::-1], first=0),
            sides=self.sides[::-1],
            offers=[Offer(1 - seat, package) for seat, package in self.offers],
            walker=None if self.walker is None else 1 - self.walker,
        )

    @property
    def title(self) -> str:
        names = [side.name for side in self.sides]
        if all(names):
            return " v ".join(names)
        return f"Match {self.match_id}{', in person' if self.is_in_person else ''}"

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return self.scenario.final_scores(self.agreed)

    @cached_property
    def shares(self) -> tuple[float, ...]:
        return self.scenario.shares(self.scores)

    @cached_property
    def better(self) -> Package | None:
        return None if self.agreed is None else better_deal(self.scenario, self.agreed)

    @cached_property
    def missed_offer(self) -> Offer | None:
        """The last offer that beat both walk-aways, if there was no deal."""
        scenario, offers = self.scenario, reversed(() if self.agreed else self.offers)
        return next((o for o in offers if scenario.suits_both(scenario.scores(o.package))), None)

    @property
    def missed_gains(self) -> list[int]:
        """What the missed offer would have given each side beyond its walk-away."""
        scores = self.scenario.scores(self.missed_offer.package) if self.missed_offer else ()
        return [score - self.scenario.walk_away[seat] for seat, score in enumerate(scores)]

    @property
    def shortfalls(self) -> list[tuple[str, int]]:
        """Each role that agreed to less than its walk-away, and by how many points."""
        figures = zip(self.scenario.roles, self.scenario.walk_away, self.scores, strict=True)
        return [(role.name, least - score) for role, least, score in figures if score < least]

    @property
    def walker_role(self) -> str:
        return "" if self.walker is None else self.scenario.roles[self.walker].name

    @property
    def chart(self) -> JsonObject:
        return offers_chart(self.scenario, self.offers, self.agreed)

    @property
    def priced_offers(self) -> list[tuple[str, tuple[int, ...]]]:
        """The role that made each offer, and what it was worth to each side."""
        scenario = self.scenario
        return [(scenario.roles[by].name, scenario.scores(offer)) for by, offer in self.offers]

    @property
    def terms(self) -> list[str]:
        """The deal in words. Without roles, an option's name is about a seat that is not shown."""
        has_roles = self.scenario.roles != BY_ORDER
        return self.scenario.terms(self.agreed) if self.agreed and has_roles else []

    def first_ask(self, seat: Seat) -> float | None:
        """Return the share that the seat's first offer would have given it."""
        own = next((offer.package for offer in self.offers if offer.seat == seat), None)
        return None if own is None else self.scenario.share(seat, self.scenario.scores(own)[seat])
