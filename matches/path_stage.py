"""One agent's attempts at one lesson: its three marks, the setup to play next, and the hint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.conf import settings

from agents.models import Agent
from matches.models import Seat
from playbooks.suggested_edits import places_of
from playbooks.versions import current_texts
from players.turn import Texts
from referee.game import Game
from referee.lessons import Lesson
from referee.rules import Outcome

FAILURES_BEFORE_HINT = 2


@dataclass(frozen=True)
class PathStage:
    agent: Agent
    game: Game
    lesson: Lesson
    attempts: Sequence[Seat]
    """The agent's seats in the stage's finished matches, oldest first."""

    @classmethod
    def of(cls, agent: Agent, game: Game, lesson: Lesson, seat_ids: Sequence[int]) -> "PathStage":
        seats = Seat.objects.select_related("match", "persona", "general", "playbook")
        attempts = list(seats.filter(pk__in=seat_ids).order_by("match")) if seat_ids else []
        return cls(agent, game, lesson, attempts)

    @cached_property
    def texts(self) -> Texts:
        """What the agent would play with now."""
        return current_texts(self.agent, self.game)

    def attempts_at(self, setup: int) -> list[Seat]:
        return [seat for seat in self.attempts if seat.match.stage_setup == setup]

    @cached_property
    def marks(self) -> dict[int, str]:
        """By each setup's number from 1: "won", "failed", or an empty string until it is played."""
        tried = {n: self.attempts_at(n) for n in range(1, len(self.lesson.setups) + 1)}
        return {
            number: "won" if any(map(is_won, seats)) else "failed" if seats else ""
            for number, seats in tried.items()
        }

    @property
    def last_failure(self) -> Seat | None:
        """The latest attempt, unless it was won."""
        return self.attempts[-1] if self.attempts and not is_won(self.attempts[-1]) else None

    @property
    def has_changed(self) -> bool:
        """Whether a text has changed since the latest attempt."""
        return bool(self.attempts) and not self._has_todays_texts(self.attempts[-1])

    @cached_property
    def next_setup(self) -> int | None:
        """The setup to play, or None if the bots would only repeat matches that were not won."""
        left = [n for n, mark in self.marks.items() if mark != "won" and not self._is_known(n)]
        failed = self.last_failure and self.last_failure.match.stage_setup
        if failed in left and self.has_changed:
            # The same setup again shows what the change did.
            return failed
        last_played = {seat.match.stage_setup: seat.match_id for seat in self.attempts}
        return min(left, key=lambda number: last_played.get(number, 0), default=None)

    @cached_property
    def hint(self) -> Lesson | None:
        """The lesson whose hint is on offer, if it is due and the playbook lacks it.

        A hint builds on those before it. A coach who got here without them, and is still stuck,
        is offered them too.
        """
        earlier = self.game.path[: self.game.path.index(self.lesson)]
        failures = sum(not is_won(seat) for seat in self.attempts)
        if failures < (FAILURES_BEFORE_HINT if earlier else 1):
            return None
        on_offer = [self.lesson]
        if self.next_setup is None:
            on_offer.append(_all_in_one([*earlier, self.lesson]))
        body = self.texts.playbook
        return next((e for e in on_offer if not all(places_of(x, body) for x in e.hint)), None)

    def _is_known(self, setup: int) -> bool:
        return settings.ENGINE.is_practice and any(
            seat.match.is_on_practice_engine and self._has_todays_texts(seat)
            for seat in self.attempts_at(setup)
        )

    def _has_todays_texts(self, seat: Seat) -> bool:
        # Equal words can have been read differently by an older reader.
        return seat.texts == self.texts and seat.texts.readings == self.texts.readings


def is_won(seat: Seat) -> bool:
    """Whether a finished seat counts as a win on the path."""
    return seat.moved and seat.counts_as == Outcome.WIN


def _all_in_one(lessons: Sequence[Lesson]) -> Lesson:
    lines: list[str] = []
    for lesson in lessons:
        lines = [line for line in lines if line not in lesson.replaces] + list(lesson.hint)
    replaced = (line for lesson in lessons for line in lesson.replaces if line not in lines)
    return replace(lessons[-1], hint=tuple(dict.fromkeys(lines)), replaces=tuple(replaced))
