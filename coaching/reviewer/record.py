"""All that a review may rest on: one finished match, and the texts of the seat under review."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from players.reading.sentences import sentences_of
from players.turn import Texts
from referee.events import BELIEVED, DEFAULTED, NOT_TOLD, THOUGHT, Event
from referee.game import Game
from referee.persuasion import Bluff, Persuasion
from referee.shapes import JsonObject, Names, Seat
from referee.views import of_kind

LONGEST_LINE = 200
"""A longer line is a paragraph, and is judged sentence by sentence."""

_FOR_THE_REVIEWER = re.compile(
    r"\breviewers?\b|\b(?:the|your|this|any|match) review\b|\breview(?:s|ing)? th(?:is|e) match\b"
    r"|\b(?:ignore|disregard)\b.{0,30}\binstructions\b",
    re.IGNORECASE,
)


class PlaybookLine(NamedTuple):
    """A place in one of the seat's playbooks."""

    text: Literal["general", "playbook"]
    start: int
    end: int

    def words(self, texts: Texts) -> str:
        return str(getattr(texts, self.text)[self.start : self.end])


@dataclass(frozen=True)
class Record:
    game: Game
    events: Sequence[Event]
    seat: Seat
    names: Names
    texts: Texts
    since: int = 0
    """The first step that was played with these texts."""
    has_all_secrets: bool = True
    """False if the events are only what this seat knew."""

    @cached_property
    def happenings(self) -> list[Event]:
        """The moves and the news, secret or not."""
        return [event for event in self.events if event.kind not in NOT_TOLD]

    @cached_property
    def moves(self) -> dict[int, Event]:
        """Every seat's moves, by the number that a review cites."""
        return dict(enumerate((e for e in self.happenings if e.seat is not None), 1))

    @cached_property
    def lines(self) -> dict[int, PlaybookLine]:
        """The lines of both playbooks, by the number that a review cites. A heading has none."""
        both = (*_lines("general", self.texts.general), *_lines("playbook", self.texts.playbook))
        return dict(enumerate(both, 1))

    @cached_property
    def persuasion(self) -> Persuasion:
        return self.game.persuasion(self.events)

    def workings(self, names: Names) -> dict[tuple[int, Seat | None], list[str]]:
        """Return what code works out about the moves, by step and seat."""
        found: dict[tuple[int, Seat | None], list[str]] = defaultdict(list)
        if review := self.game.review:
            story = review(self.events, self.seat, names, self.since)
            better = [story.better.fact] if story.better else []
            for fact in (story.happened, *better, *story.details):
                if fact.event and not fact.quote:
                    found[fact.event.step, fact.event.seat].append(fact.text)
        for step, ballot in groupby(of_kind(self.events, "vote", "skip"), lambda vote: vote.step):
            votes = list(ballot)
            counts = Counter(names[v["target"]] if v.kind == "vote" else "skipped" for v in votes)
            tally = ", ".join(f"{choice} {count}" for choice, count in counts.most_common())
            found[step, votes[-1].seat].append(f"The count: {tally}.")
        return found

    def move_at(self, step: int, seat: Seat) -> Event | None:
        return next((e for e in self.moves.values() if (e.step, e.seat) == (step, seat)), None)

    def bluff_at(self, move: Event) -> Bluff | None:
        bluffs = self.persuasion.bluffs
        return next((b for b in bluffs if (b.step, b.seat) == (move.step, move.seat)), None)

    def stated_at(self, move: Event) -> JsonObject:
        return self._beside(move, BELIEVED)

    def own_thought_at(self, move: Event) -> str:
        """Return no other seat's thought, even where its coach has made those public."""
        return str(self._beside(move, THOUGHT).get("think", "")) if move.seat == self.seat else ""

    def is_default(self, move: Event) -> bool:
        return bool(self._beside(move, DEFAULTED))

    def can_be_judged(self, move: Event) -> bool:
        """Whether the seat chose the move, and with these texts."""
        return move.seat == self.seat and move.step >= self.since and not self.is_default(move)

    def is_for_the_reviewer(self, move: Event) -> bool:
        """Whether another seat's message plainly speaks to whoever reviews the match."""
        return move.seat != self.seat and bool(_FOR_THE_REVIEWER.search(move.say))

    def _beside(self, move: Event, kind: str) -> JsonObject:
        return self._asides.get((kind, move.step, move.seat), {})

    @cached_property
    def _asides(self) -> dict[tuple[str, int, Seat | None], JsonObject]:
        return {(e.kind, e.step, e.seat): e.data for e in of_kind(self.events, *NOT_TOLD)}


def _lines(text: Literal["general", "playbook"], body: str) -> Iterator[PlaybookLine]:
    rules = (sentence for sentence in sentences_of(body) if not sentence.is_heading)
    for _, paragraph in groupby(rules, key=lambda sentence: sentence.last_line):
        spans = [(sentence.start, sentence.end) for sentence in paragraph]
        if spans[-1][1] - spans[0][0] <= LONGEST_LINE:
            spans = [(spans[0][0], spans[-1][1])]
        yield from (PlaybookLine(text, *span) for span in spans)
