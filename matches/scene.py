"""The drawing of a match, as one visitor may see it."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.utils.safestring import SafeString, mark_safe

from agents.faces import Face
from matches.access import MatchAccess
from matches.lines import Line
from referee.events import INWARD, NOT_TOLD, Event
from referee.game import Game
from referee.rules import Outcome
from referee.stage import Stage, Value, with_bluffs
from referee.views import of_kind

LIVE_LINES = 16
"""The lines that a live scene can play through, which is enough for a vote and what follows it."""
MOODS: dict[str, str] = {Outcome.WIN: "won", Outcome.LOSS: "lost"}
# JSON is full of double quotes, so its attribute has single ones.
IN_SINGLE_QUOTES = str.maketrans({each: f"\\u{ord(each):04x}" for each in "'&<>"})


class Player(NamedTuple):
    seat: int
    name: str
    face: Face
    moods: list[Value]
    """Those that the face takes in this scene."""


@dataclass(frozen=True)
class Scene:
    """What matches/_scene.html draws."""

    game: Game
    stage: Stage
    faces: Sequence[Face]
    changes: dict[str, dict[int, Value]]
    """Each part's new values, by line."""
    first_line: int
    last_line: int
    match_id: int | None = None
    is_running: bool = False
    own_seat: int | None = None
    """The seat that the visitor plays in person."""

    @classmethod
    def of(
        cls,
        game: Game,
        stage: Stage,
        faces: Sequence[Face],
        lines: Sequence[int],
        first_line: int = 0,
        match_id: int | None = None,
    ) -> Self:
        """`lines` has the index of the last event that each line shows."""
        changes = {}
        for part, values in stage.changes.items():
            by_line = {max(bisect_left(lines, at), first_line): v for at, v in values.items()}
            by_line.pop(len(lines), None)
            if any(value != "" for value in by_line.values()):
                changes[part] = by_line
        return cls(game, stage, faces, changes, first_line, len(lines) - 1, match_id)

    @property
    def templates(self) -> tuple[str, str]:
        return f"{self.game.key}/stage.html", "referee/table.html"

    @cached_property
    def players(self) -> list[Player]:
        def moods(seat: int) -> list[Value]:
            return list(dict.fromkeys(filter(None, self.changes.get(f"mood{seat}", {}).values())))

        return [Player(n, self.stage.names[n], self.faces[n], moods(n)) for n in self.stage.seats]

    @property
    def sides(self) -> list[list[Player]]:
        return [[self.players[seat] for seat in side] for side in self.stage.fixed["sides"]]

    @property
    def has_suspicion(self) -> bool:
        return any(part.startswith("doubt") for part in self.changes)

    @cached_property
    def last_values(self) -> dict[str, Value]:
        return {part: next(reversed(values.values())) for part, values in self.changes.items()}

    @property
    def changes_json(self) -> SafeString:
        """For each part, a line and its value in turn."""
        flat = {p: [x for pair in v.items() for x in pair] for p, v in self.changes.items()}
        return mark_safe(json.dumps(flat, separators=(",", ":")).translate(IN_SINGLE_QUOTES))


def scene_context(
    access: MatchAccess, events: Sequence[Event], chat: Sequence[Line], *, is_live: bool
) -> dict[str, Any]:
    """Return the context of matches/_scene.html, which has the one key "scene".

    `events` is the whole view, and the bluffs are those that the `chat` marks. A live scene holds
    only the latest lines, and no belief.
    """
    match, told = access.match, [line.moment.event for line in chat]
    is_live = is_live or match.is_running
    events = [e for e in events if not (is_live and e.kind in INWARD)]
    lines = _indexes(told, events)
    has_ended = match.is_finished and _reaches_the_end(told, events, match.step - 1)
    if has_ended:
        # The last line shows the result, which may have no line of its own.
        events += [e for e in of_kind(access.events, "result") if e not in events[-1:]]
        lines[-1] = len(events) - 1
    bluffs = {(e.step, e.seat) for e, line in zip(told, chat, strict=True) if line.is_bluff}
    stage = match.game.stage(with_bluffs(events, bluffs), access.names)
    if has_ended:
        _react(stage, [seat.outcome for seat in access.seats])
    first_line = max(0, len(lines) - LIVE_LINES) if is_live else 0
    scene = Scene.of(match.game, stage, access.faces, lines, first_line, match.pk)
    own_seat = access.person_seat.number if access.person_seat else None
    return {"scene": replace(scene, is_running=match.is_running, own_seat=own_seat)}


def _indexes(told: Sequence[Event], events: Sequence[Event]) -> list[int]:
    # Events cannot be hashed, and a search for each would be slow in a long match.
    known = {id(event): index for index, event in enumerate(events)}
    return [known[id(event)] if id(event) in known else events.index(event) for event in told]


def _reaches_the_end(told: Sequence[Event], events: Sequence[Event], last_step: int) -> bool:
    last = next(e for e in reversed(events) if e.kind not in (*NOT_TOLD, "result"))
    return last.step == last_step and last in told[-2:]


def _react(stage: Stage, outcomes: Sequence[str]) -> None:
    stage.clear("bluff")
    for seat, outcome in enumerate(outcomes):
        was_unmasked = stage.get("mood", seat) == "caught" and stage.get("out", seat)
        if outcome == Outcome.WIN or not was_unmasked:
            stage.set("mood", MOODS.get(outcome, ""), seat)
