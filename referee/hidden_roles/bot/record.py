"""The public record of a round: what each player said and how it voted."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from referee.events import Event
from referee.hidden_roles.bot.hearing import ACCUSE, VOTE, VOUCH, Citation, Heard, hear
from referee.hidden_roles.bot.roles import RoleSet
from referee.shapes import Json, Names, Seat

TURNS = ("speak", "accuse", "defend", "pass")
DAWNS = ("day", "discussion")

_Turn = tuple[str, Seat, int, int, str, Json]
"""A turn's kind, speaker, day, step, message and target, by which its remark is found again."""


class Accusation(NamedTuple):
    by: Seat
    of: Seat
    today: bool


class Remark(NamedTuple):
    by: Seat
    day: int
    step: int
    heard: Heard


class Contradiction(NamedTuple):
    """What a player said, and what it did. If it cited a false record, it did nothing."""

    said: Citation
    did: Citation | None = None


@lru_cache(maxsize=8192)
def _remark(turn: _Turn, names: tuple[str, ...], roles: RoleSet) -> Remark:
    """Hear a turn of talk. A move that accuses or defends counts as saying so."""
    kind, by, day, step, message, target = turn
    heard = hear(message, by, names, roles)
    accused, vouched = (tuple(s for s in seats if s != target) for seats in heard[:2])
    if kind == "accuse":
        heard = heard._replace(accused=(*accused, target), vouched=vouched)
    elif kind == "defend":
        heard = heard._replace(accused=accused, vouched=(*vouched, target))
    return Remark(by, day, step, heard)


class Record:
    def __init__(self, events: Sequence[Event], names: Names, roles: RoleSet) -> None:
        self.remarks: list[Remark] = []
        self.votes: list[tuple[int, Event]] = []
        """Each vote for a player, with its day."""
        self.innocents: list[Seat] = []
        """The players who are out, and known to have been innocent."""
        self.last_victim: Seat | None = None
        names, day, losses = tuple(names), 0, roles.losses
        for event in events:
            if event.kind in TURNS and event.seat is not None:
                message, target = event.data.get("say", ""), event.data.get("target")
                turn = event.kind, event.seat, day, event.step, message, target
                self.remarks.append(_remark(turn, names, roles))
            elif event.kind == "vote":
                self.votes.append((day, event))
            elif event.kind in DAWNS:
                day += 1
            elif event.kind in losses:
                if event.kind == roles.death:
                    self.last_victim = event["target"]
                if event.data.get("role") != roles.culprit:
                    self.innocents.append(event["target"])
        self._day = day
        self.today = [remark for remark in self.remarks if remark.day == day]
        self.claims = [remark for remark in self.remarks if remark.heard.is_claim]
        """The remarks whose speakers said that they are the investigator."""
        self.accusations = [
            Accusation(r.by, seat, r.day == day) for r in self.remarks for seat in r.heard.accused
        ]

    @cached_property
    def defences(self) -> list[Accusation]:
        return [
            Accusation(r.by, s, r.day == self._day) for r in self.remarks for s in r.heard.vouched
        ]

    @cached_property
    def deeds(self) -> dict[Citation, int]:
        """Each thing that a player has done to another, with the step at which it first did."""
        found: dict[Citation, int] = {}
        for by, _, step, heard in self.remarks:
            for seat in heard.accused:
                found.setdefault(Citation(by, ACCUSE, seat), step)
            for seat in heard.vouched:
                found.setdefault(Citation(by, VOUCH, seat), step)
        for _, vote in self.votes:
            assert vote.seat is not None
            found.setdefault(Citation(vote.seat, VOTE, vote["target"]), vote.step)
        return found

    def bears_out(self, cited: Citation, step: int) -> bool | None:
        """Return whether a citation was true at a step, or None if the record cannot tell."""
        if cited.deed == VOTE:
            votes = [(vote.seat, vote["target"]) for _, vote in self.votes if vote.step < step]
            if (cited.by, cited.of) in votes:
                return cited.did
            return False if cited.did else bool(votes) or None
        said = [r.heard for r in self.remarks if r.by == cited.by and r.step < step]
        if any(cited.of in (h.accused if cited.deed == ACCUSE else h.vouched) for h in said):
            return cited.did
        # It may have been said in words that the bots do not know.
        if any(cited.of in heard.named for heard in said):
            return None
        return False if cited.did else bool(said) or None

    def speaks_for(self, seat: Seat, cited: Citation) -> bool:
        """Return whether a citation, if true, is to a player's credit."""
        is_friendly = (cited.deed == VOUCH) == cited.did
        if cited.by == seat:
            return is_friendly == (cited.of in self.innocents)
        return cited.of == seat and is_friendly

    def contradictions(self, seat: Seat, accused: Collection[Seat] = ()) -> Iterator[Contradiction]:
        """Yield a player's contradictions. To have named one of `accused` counts as accusing it."""
        days: dict[int, list[Heard]] = defaultdict(list)
        for remark in self.remarks:
            if remark.by == seat:
                days[remark.day].append(remark.heard)
                for cited in remark.heard.citations:
                    if self.bears_out(cited, remark.step) is False:
                        yield Contradiction(cited)
        for day, vote in self.votes:
            if vote.seat != seat or any(vote["target"] in h.accused for h in days[day]):
                continue
            voted = Citation(seat, VOTE, vote["target"])
            for heard in days[day]:
                if voted.of in heard.vouched:
                    yield Contradiction(Citation(seat, VOUCH, voted.of), voted)
                named = (s for s in heard.named if s in accused and s not in heard.vouched)
                for other in (*heard.accused, *named):
                    if other != voted.of:
                        yield Contradiction(Citation(seat, ACCUSE, other), voted)

    def upholds(self, remark: Remark, seat: Seat) -> bool:
        """Return whether the contradiction with which a remark charges a player is real."""
        cited = [each for each in remark.heard.citations if each.by == seat]
        if any(self.bears_out(each, remark.step) is False for each in cited):
            return False
        accused = [each.of for each in cited if each.deed == ACCUSE and each.did]
        return any(self.contradictions(seat, accused))
