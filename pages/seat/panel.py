"""What a seated person sees under the chat. All of it comes from that seat's own view."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any, ClassVar

from django.http import QueryDict
from django.utils import timezone

from matches.access import MatchAccess
from matches.decoys import DECOY_QUESTION
from matches.outside import SeatSnapshot, seat_snapshot
from pages.seat.form import amount_names
from pages.seat.sending import Unsent
from referee.asks import Argument, Ask, Counts, Target
from referee.events import DEFAULTED
from referee.guide import Choice, Question
from referee.moves import SAY_LIMIT


@dataclass(frozen=True)
class Panel:
    say_limit: ClassVar[int] = SAY_LIMIT

    access: MatchAccess
    own: SeatSnapshot
    unsent: Unsent | None = None

    @classmethod
    def of(cls, access: MatchAccess, unsent: Unsent | None = None) -> "Panel | None":
        own = seat_snapshot(access)
        return cls(access, own, unsent) if own else None

    @property
    def standing(self) -> str:
        game, view = self.own.match.game, self.own.view
        if game.guide:
            return game.guide.standing(view)
        secrets = [event for event in view.events if event.is_secret and event.seat is None]
        return game.describe(secrets[-1], view.names) if secrets else ""

    @property
    def is_out(self) -> bool:
        return self.own.view.seat in self.own.out

    @property
    def has_missed(self) -> bool:
        """Whether the seat's latest move was the default one."""
        view = self.own.view
        own = [event for event in view.events if event.seat == view.seat]
        return any(event.kind == DEFAULTED and event.step == own[-1].step for event in own)

    @property
    def is_yet_to_move(self) -> bool:
        """Whether the person has still to make a move in the open."""
        view = self.own.view
        return not any(e.seat == view.seat and not e.is_secret for e in view.events)

    @property
    def bots_note(self) -> str:
        """Say that the bots are scripted, until the person has moved."""
        match = self.own.match
        has_bots = match.is_on_practice_engine and not all(s.is_outside for s in self.access.seats)
        if not has_bots or not self.is_yet_to_move:
            return ""
        heard = match.game.guide and match.game.guide.heard
        return f"Scripted bots hear only {heard}." if heard else "The bots are scripted."

    @property
    def ask(self) -> Ask | None:
        return self.own.ask if self.own.is_due else None

    @cached_property
    def question(self) -> Question:
        assert self.ask
        if self.own.is_decoy:
            return DECOY_QUESTION
        game, view = self.own.match.game, self.own.view
        if game.guide:
            return game.guide.question(view, self.ask)
        return Question(game.brief(view, self.ask))

    @property
    def minutes_left(self) -> int:
        assert self.own.deadline
        return max(0, ceil((self.own.deadline - timezone.now()).total_seconds() / 60))

    @property
    def buttons(self) -> list[dict[str, Any]]:
        # Only a move that the form is all about stands out. Among equals, none is suggested.
        needy = [action for action, argument in self._offered.items() if argument]
        main = needy or list(self._offered)
        return [
            {
                "action": action,
                "label": self.question.labels.get(action, action.replace("_", " ").capitalize()),
                "note": self.question.notes.get(action, ""),
                "is_main": main == [action],
                "has_total": isinstance(argument, Counts),
            }
            for action, argument in self._offered.items()
        ]

    @property
    def targets(self) -> list[dict[str, Any]]:
        view, chosen = self.own.view, self._sent and self._sent.get(Target.name)
        return [
            {
                "seat": seat,
                "name": "You" if seat == view.seat else view.names[seat],
                "face": self.access.faces[seat],
                "is_chosen": str(seat) == chosen,
            }
            for target in self._arguments
            if isinstance(target, Target)
            for seat in target.seats
        ]

    @property
    def amounts(self) -> list[dict[str, Any]]:
        """Each number of a `Counts`: a list of options, a box for each item, or a field."""
        return [
            self._amount(counts, index, name)
            for counts in self._arguments
            if isinstance(counts, Counts)
            for index, name in enumerate(amount_names(counts))
        ]

    def _amount(self, counts: Counts, index: int, name: str) -> dict[str, Any]:
        limit, sent = counts.limits[index], self._sent
        if self.question.choices:
            return self._choice(self.question.choices[index], name)
        if not self.question.items:
            label = counts.name if len(counts.limits) == 1 else f"{counts.name} {index + 1}"
            return {"name": name, "label": label, "limit": limit, "typed": sent and sent.get(name)}
        item = self.question.items[index]
        taken = len(sent.getlist(name)) if sent else item.taken
        return {"name": name, "item": item, "boxes": [box < taken for box in range(limit)]}

    def _choice(self, choice: Choice, name: str) -> dict[str, Any]:
        chosen = (self._sent and self._sent.get(name)) or str(choice.chosen)
        options = [
            {"text": f"{text} ({worth:,})", "worth": worth, "is_chosen": str(n) == chosen}
            for n, (text, worth) in enumerate(zip(choice.options, choice.worths, strict=True))
        ]
        offered = None if choice.offered is None else options[choice.offered]
        return {"name": name, "label": choice.name, "options": options, "offered": offered}

    @cached_property
    def _offered(self) -> dict[str, Argument | None]:
        actions = self.ask.actions.items() if self.ask else ()
        return {name: needs for name, needs in actions if name not in self.question.left_out}

    @property
    def _arguments(self) -> list[Argument | None]:
        return list(dict.fromkeys(self._offered.values()))

    @property
    def _sent(self) -> QueryDict | None:
        """The taps of a form that came back, unless they were for another turn."""
        return self.unsent.data if self.unsent and not self.unsent.is_late else None
