"""A match's events in words, each with its message, its thought and any default's cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.events import DEFAULTED, NOT_TOLD, THOUGHT, Event
from referee.game import Game
from referee.inner import INNER_WORDS, NOTE, SUSPICIONS
from referee.shapes import Names


@dataclass(frozen=True, slots=True)
class Moment:
    event: Event
    sentence: str
    gist: str
    """The sentence in fewer words, without the mover's name. It may be empty."""
    name: str
    """The name of the seat that moved, if one did."""
    thought: str
    inner: list[tuple[str, str]]
    """The move's plan, emotions, bluff and note."""
    suspicions: list[tuple[str, float]]
    """Names and degrees of suspicion, the most suspected first."""
    cause: str
    """Why the default move was played, if it was."""

    @property
    def say(self) -> str:
        return self.event.say

    @property
    def anchor(self) -> str:
        """The move's id in the page. It is the same in every view, so a link works for anyone."""
        return move_anchor(self.event.step, self.event.seat)


def address_of(event: Event) -> str:
    """Return the id of an event's line in the page. It is the same in every view."""
    about = event.data.get("holder", event.data.get("target", event.seat))
    return f"step-{event.step}-{event.kind}{'' if about is None else f'-{about}'}"


def move_anchor(step: int, seat: int | None) -> str:
    return "" if seat is None else f"move-{step}-{seat}"


def moments(game: Game, events: Sequence[Event], names: Names) -> list[Moment]:
    """Put events into words. The caller must have filtered them for the reader."""
    minds = {(e.step, e.seat): e.data for e in events if e.kind == THOUGHT}
    causes = {(e.step, e.seat): e["cause"] for e in events if e.kind == DEFAULTED}

    def moment(event: Event) -> Moment:
        mind = minds.get((event.step, event.seat), {})
        suspected = sorted(mind.get(SUSPICIONS, {}).items(), key=lambda pair: -pair[1])
        sentence, gist = game.describe(event, names), game.gist(event, names, events)
        name = "" if event.seat is None else names[event.seat]
        if gist is None and name:
            is_talk = event.kind == "speak" and event.say
            gist = "" if is_talk else sentence.removeprefix(f"{name} ").removesuffix(".")
        return Moment(
            event,
            sentence,
            sentence if gist is None else gist,
            name,
            mind.get("think", ""),
            [(name, mind[name]) for name in (*INNER_WORDS, NOTE) if name in mind],
            [(names[int(seat)], degree) for seat, degree in suspected],
            causes.get((event.step, event.seat), ""),
        )

    return [moment(event) for event in events if event.kind not in NOT_TOLD]
