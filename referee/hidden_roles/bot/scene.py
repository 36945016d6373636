"""What a seat knows of a table with hidden roles, in the terms that tactics use."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from referee.bots.conditions import TIME, Facts, LazyFacts
from referee.events import Event
from referee.hidden_roles.bot.record import DAWNS, Accusation, Record
from referee.hidden_roles.bot.roles import RoleSet
from referee.hidden_roles.talk import seats_called
from referee.hidden_roles.votes import leaders
from referee.shapes import Seat
from referee.views import View, first, of_kind

PHASES = (*DAWNS, "night", "ballot")


def plain_facts(events: Sequence[Event], seats: int, roles: RoleSet, role: str) -> Facts:
    """Return the facts that nobody could dispute, from this round's events and a seat's role."""
    phase = first(reversed(events), *PHASES)
    alive = seats - len(list(of_kind(events, *roles.losses)))
    return {**roles.flags_of(role), TIME: phase["cycle"], "alive": alive}


@dataclass(frozen=True)
class Scene:
    view: View
    events: Sequence[Event]
    """The events of this round."""
    roles: RoleSet
    role: str
    others: Sequence[Seat]
    """The other living players, shuffled so that no seat is favoured among equals."""
    partners: Collection[Seat] = ()
    found: Collection[Seat] = ()
    cleared: Collection[Seat] = ()
    """With `found`, the players whom it has investigated."""

    @property
    def seat(self) -> Seat:
        return self.view.seat

    @property
    def is_culprit(self) -> bool:
        return self.role == self.roles.culprit

    @cached_property
    def record(self) -> Record:
        return Record(self.events, self.view.names, self.roles)

    @property
    def accusations(self) -> Sequence[Accusation]:
        return self.record.accusations

    @property
    def claimants(self) -> list[Seat]:
        """The players who have said that they are the investigator, the earliest first."""
        return [remark.by for remark in self.record.claims]

    @cached_property
    def accused_today(self) -> Counter[Seat]:
        return Counter(each.of for each in self.accusations if each.today)

    @cached_property
    def facts(self) -> Facts:
        kinds = ("voted_for_me", "most_accused", "found", "claimant")
        getters: dict[str, Callable[[], int]] = {
            **{kind: partial(self._has, kind) for kind in kinds},
            "accuser": lambda: self.seat in self.accused_today,
            "in_danger": lambda: self.seat in leaders(self.accused_today.elements()),
            "partner_accused": lambda: any(seat in self.accused_today for seat in self.partners),
        }
        return LazyFacts(
            getters, plain_facts(self.events, len(self.view.names), self.roles, self.role)
        )

    def _has(self, kind: str) -> bool:
        return bool(self.players(kind))

    def pick_of(self, seat: Seat) -> list[Seat]:
        """Return the player whom that seat accused last today, if still alive, as a list."""
        named = [each.of for each in self.accusations if each.today and each.by == seat]
        return [other for other in named[-1:] if other in self.others]

    def players(self, kind: str, name: str = "") -> list[Seat]:
        """Return the living players of a target's kind, the best fit first."""
        if kind == "self":
            return [self.seat]
        fits = list(self._fitting(kind, name))
        return sorted(filter(fits.count, self.others), key=fits.count, reverse=True)

    def _fitting(self, kind: str, name: str) -> Iterable[Seat | None]:
        """Return each player of a target's kind, once for every time that it fits."""
        accusations, votes = self.accusations, (vote for _, vote in self.record.votes)
        today = [each for each in accusations if each.today]
        match kind:
            case "named":
                return seats_called(name, self.view.names)
            case "accuser":
                return (each.by for each in (*accusations, *today) if each.of == self.seat)
            case "voted_for_me":
                return (vote.seat for vote in votes if vote["target"] == self.seat)
            case "quietest" | "loudest":
                sign = 1 if kind == "loudest" else -1
                return self._best({seat: sign * self._volumes[seat] for seat in self.others})
            case "sharpest":
                return self._best({s: (self._accuracy(s), self._volumes[s]) for s in self.others})
            case "most_wrong":
                return leaders(
                    each.by
                    for each in accusations
                    if each.by in self.others and self._guilt(each.of) < 0
                )
            case "most_accused":
                return leaders(each.of for each in today if each.of in self.others)
            case "least_accused":
                accused = Counter(each.of for each in accusations)
                return self._best({seat: -accused[seat] for seat in self.others})
            case "first_accuser":
                return [each.by for each in today if each.by != self.seat][:1]
            case "first_speaker":
                return [each.by for each in self.record.today if each.by != self.seat][:1]
            case "follower":
                originals = {each.of: each.by for each in reversed(today)}
                return {each.by for each in today}.difference(originals.values())
            case "defender" | "ally":
                is_of_me = kind == "ally"
                defences = self.record.defences
                return (each.by for each in defences if (each.of == self.seat) == is_of_me)
            case "victims_suspect":
                return (each.of for each in accusations if each.by == self.record.last_victim)
            case "wrong_voter":
                return (vote.seat for vote in votes if self._guilt(vote["target"]) < 0)
            case "skipper":
                return (skip.seat for skip in of_kind(self.events, "skip"))
            case "inconsistent":
                choices = {(each.by, each.of) for each in accusations}
                choices |= {(vote.seat, vote["target"]) for vote in votes if vote.seat is not None}
                choices = {(by, of) for by, of in choices if of in (*self.others, self.seat)}
                return Counter(by for by, _ in choices) - Counter(self.others)
            case "claimant":
                return [seat for seat in self.claimants if seat in self.others][:1]
            case "unchecked":
                return set(self.others).difference(self.found, self.cleared)
            case "random":
                return self.others[:1]
        return {"partner": self.partners, "found": self.found, "cleared": self.cleared}[kind]

    def _best(self, scores: dict[Seat, int] | dict[Seat, tuple[int, int]]) -> list[Seat]:
        """Return the top scorers, partners aside. Until someone has spoken there are none."""
        rivals = {seat: score for seat, score in scores.items() if seat not in self.partners}
        has_begun = bool(self.record.remarks)
        return [seat for seat in rivals if has_begun and rivals[seat] == max(rivals.values())]

    @cached_property
    def _volumes(self) -> list[int]:
        """Score how loud each player is, mostly by its accusations and then by its words."""
        volumes = [0] * len(self.view.names)
        for remark in self.record.remarks:
            volumes[remark.by] += 20 * len(remark.heard.accused) + remark.heard.words
        return volumes

    def _accuracy(self, seat: Seat) -> int:
        return sum(self._guilt(each.of) for each in self.accusations if each.by == seat)

    def _guilt(self, seat: Seat) -> int:
        """Return 1 for a player known to be a culprit, -1 for a known innocent, and otherwise 0."""
        if seat in (*self.partners, *self.found) or (seat == self.seat and self.is_culprit):
            return 1
        for loss in of_kind(self.events, *self.roles.losses):
            if loss["target"] == seat:
                return 1 if loss.data.get("role") == self.roles.culprit else -1
        return -1 if self.is_culprit or seat in (*self.cleared, self.seat) else 0
