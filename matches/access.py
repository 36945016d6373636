"""What one visitor may know of one match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from agents.faces import Face
from clubs.models import Member
from matches.models import PRIVATE_KINDS, Match, Seat
from matches.redactions import Redactions
from matches.storage import stored_events
from referee.asides import Aside
from referee.events import Event
from referee.review import Story
from referee.rules import Outcome
from referee.views import Reader, visible

TABLE_LINKS = "table_links"
"""The session key for the tokens of the private tables whose links were opened."""
_SEATS = Seat.objects.select_related("agent", "persona")


class Visitor(NamedTuple):
    """Whoever asks to read a match. With no field set, it is a stranger."""

    coach_id: int | None = None
    table_links: tuple[str, ...] = ()
    agent_id: int | None = None
    """Set in place of a coach, for a request that comes with an agent's API key."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Visitor":
        return cls(request.user.pk, tuple(request.session.get(TABLE_LINKS, ())))


@dataclass(frozen=True)
class MatchAccess:
    """One visitor's view of a match. Pages and downloads use it, and never the match's rows."""

    match: Match
    seats: list[Seat]
    visitor: Visitor

    def __post_init__(self) -> None:
        # A score gives a seat's points away, so no page is even handed another's.
        if self.match.is_confidential and not self.sees_secrets:
            for seat in self.seats:
                if seat != self.own_seat:
                    seat.score = seat.share = None

    @classmethod
    def or_404(cls, match_id: int, visitor: Visitor) -> "MatchAccess":
        match = _match_or_404(match_id, visitor)
        prefetch_related_objects([match], Prefetch("seats", _SEATS.all()))
        return cls(match, list(match.seats.all()), visitor)

    @cached_property
    def sees_secrets(self) -> bool:
        """Whether the visitor may know every seat's secrets, and the setup and seed."""
        match = self.match
        if match.is_running or not match.is_confidential:
            return not match.is_running
        return bool(match.club and match.club.is_run_by(self.visitor.coach_id))

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def faces(self) -> list[Face]:
        return self.match.faces

    @cached_property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.outcome == Outcome.WIN]

    @cached_property
    def redactions(self) -> Redactions:
        return Redactions(self.match, self.seats)

    @cached_property
    def own_seat(self) -> Seat | None:
        """The seat that the visitor plays in person, or else their agent's."""
        return self.person_seat or self._agents_seat

    @cached_property
    def person_seat(self) -> Seat | None:
        """The seat that the visitor plays in person. An agent's key counts as its coach here."""
        coach_id = self._agents_seat.owner_id if self._agents_seat else self.visitor.coach_id
        return next((s for s in self.seats if coach_id and s.coach_id == coach_id), None)

    @cached_property
    def coached_seat(self) -> Seat | None:
        """The seat of the visitor's agent, unless it keeps secrets from their own seat."""
        return None if self.person_seat and not self.sees_secrets else self._agents_seat

    @cached_property
    def _agents_seat(self) -> Seat | None:
        coach_id, _, agent_id = self.visitor
        agents = ((seat, seat.agent) for seat in self.seats if seat.agent)
        return next((s for s, a in agents if a.pk == agent_id or a.belongs_to(coach_id)), None)

    @cached_property
    def reader(self) -> Reader:
        """The seats and thoughts that this visitor may read."""
        own = Reader.at(self.own_seat.number) if self.own_seat else Reader()
        if not self.sees_secrets:
            return own
        public = {s.number for s in self.seats if s.has_public_thoughts or s == self.coached_seat}
        return Reader(frozenset(range(len(self.seats))), own.thoughts | public)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        # A step stored after the match's row was read could hold the ending's secrets.
        stored = stored_events(self.match, self.redactions)
        return visible((event for event in stored if event.step < self.match.step), self.reader)

    @cached_property
    def own_hidden_messages(self) -> dict[int, str]:
        """The visitor's own messages that staff hid, by step. Their author may still read them."""
        if not (own := self.own_seat):
            return {}
        return {step: self.redactions.message(step, own.number) for step in own.hidden_steps}

    def events_known_to(self, seats: Iterable[int]) -> tuple[Event, ...]:
        """Return the events that those seats know, among those that the visitor may read."""
        return visible(self.events, Reader.at(*seats))

    @cached_property
    def asides(self) -> list[Aside]:
        return self.asides_in(self.events)

    def asides_in(self, events: Sequence[Event]) -> list[Aside]:
        """Return the bluffs and changes of mind in a view. A running match has none."""
        return [] if self.match.is_running else list(self.match.game.asides(events, self.names))

    def story_of(self, seat: int) -> Story | None:
        """Return the game's account of a finished match for a seat whose secrets are open."""
        if seat not in self.reader.secrets:
            return None
        if (review := self.match.game.review) and seat not in self._stories:
            self._stories[seat] = review(self.events, seat, self.names, self.match.origin_step)
        return self._stories.get(seat)

    @cached_property
    def _stories(self) -> dict[int, Story]:
        return {}


def reader_or_404(match_id: int, visitor: Visitor) -> Visitor:
    """Return the visitor, or a stranger if both would read the same, so that reads are shared."""
    rows = _open_to(visitor).filter(pk=match_id).values_list("club", "kind", "seats__agent__owner")
    if not rows:
        raise Http404
    club, kind, _ = rows[0]
    has_played = visitor.coach_id and any(owner == visitor.coach_id for *_, owner in rows)
    return visitor if club or kind in PRIVATE_KINDS or has_played else Visitor()


def revisions_or_404(match_id: int, visitor: Visitor) -> int:
    return _match_or_404(match_id, visitor).revisions


def _match_or_404(match_id: int, visitor: Visitor) -> Match:
    match = get_object_or_404(Match, pk=match_id)
    # Most matches are open to all, and need not pay for the query that lets a few people in.
    is_restricted = match.is_private or match.is_sealed
    if is_restricted and not _open_to(visitor).filter(pk=match_id).exists():
        raise Http404
    return match


def _open_to(visitor: Visitor) -> QuerySet[Match]:
    coach_id, seats = visitor.coach_id, Seat.objects.filter(match=OuterRef("pk"))
    shown = Q(private_to=None, club=None) & ~Q(kind__in=PRIVATE_KINDS)
    if coach_id is not None:
        is_member = Exists(Member.objects.filter(club=OuterRef("club"), coach=coach_id))
        has_played = Exists(seats.filter(Q(agent__owner=coach_id) | Q(coach=coach_id)))
        shown |= Q(private_to=coach_id) | Q(is_member | has_played, private_to=None)
    if visitor.agent_id is not None:
        shown |= Q(Exists(seats.filter(agent=visitor.agent_id)), private_to=None)
    if visitor.table_links:
        # Tables are a layer above, so they are reached through their matches.
        linked = Match.objects.filter(
            private_tables__token__in=visitor.table_links,
            private_tables__expires_at__gt=timezone.now(),
        ).exclude(private_tables__removals__coach=coach_id or 0)
        linked = linked.exclude(private_tables__host_coach__is_active=False)
        shown |= Q(pk__in=linked.values("pk"))
    return Match.objects.unsealed().filter(shown)
