"""The rules as they stand for one coach: with staff's terms, less what staff have allowed."""

from dataclasses import dataclass, replace
from functools import cached_property

from moderation.excerpts import marked_digest
from moderation.models import Flag, Term
from moderation.rules import Field, Finding, Kind, Terms, screen
from referee.briefing import Briefing
from referee.game import Game
from referee.views import View


def staff_terms() -> Terms:
    rows = list(Term.objects.values_list("words", "blocked_as"))
    return Terms(
        blocked=tuple((words, Kind(kind)) for words, kind in rows if kind),
        allowed=tuple(words for words, kind in rows if not kind),
    )


@dataclass(frozen=True)
class Screener:
    terms: Terms
    excused: frozenset[tuple[str, str]]
    """The field and digest of what staff allowed. Words allowed in a playbook may not be a name."""
    briefing: Briefing | None = None

    @cached_property
    def _passed(self) -> set[tuple[str, Field]]:
        """A model's message is screened when it comes, and again before it is stored."""
        return set()

    @classmethod
    def of(cls, coach_id: int | None, terms: Terms) -> "Screener":
        if coach_id is None:
            return cls(terms, frozenset())
        allowed = Flag.objects.filter(coach=coach_id, outcome=Flag.Outcome.ALLOWED)
        return cls(terms, frozenset(allowed.values_list("field", "digest")))

    def in_seat(self, game: Game, view: View) -> "Screener":
        """Return the rules for that seat's messages: it may name any player, and has its brief."""
        terms = replace(self.terms, allowed=(*self.terms.allowed, *view.names))
        return replace(self, terms=terms, briefing=game.briefing(view))

    def findings(self, text: str, field: Field) -> list[Finding]:
        if (text, field) in self._passed:
            return []
        if not (found := screen(text, field, self.terms)):
            self._passed.add((text, field))
        return [each for each in found if not self.excuses(text, each, field)]

    def excuses(self, text: str, finding: Finding, field: Field = "message") -> bool:
        return bool(self.excused) and (field, marked_digest(text, finding)) in self.excused
