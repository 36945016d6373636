"""What an engine is given for one move, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from players.model import Call
from referee.asks import Ask
from referee.chance import Chance
from referee.game import Game
from referee.moves import Answer
from referee.position import Position
from referee.shapes import Json, Names, Seat
from referee.views import View


@dataclass(frozen=True, slots=True)
class Texts:
    """The three texts that an agent reads before each move."""

    persona: str = ""
    general: str = ""
    playbook: str = ""
    readings: Mapping[str, Json] = field(default_factory=dict, compare=False)
    """By a saved playbook's text, the reading that was saved with it. Other text is read afresh."""

    @property
    def playbooks(self) -> str:
        """Both playbooks as one text. The game's comes last, so that it has the last word."""
        return f"{self.general}\n{self.playbook}"


@dataclass(frozen=True, slots=True)
class Turn:
    """One seat's move to make. It holds a view, so no engine can read another seat's secrets."""

    game: Game
    view: View
    ask: Ask
    texts: Texts
    chance: Chance
    objection: Callable[[str], str] | None = None
    """Returns why a message would be stopped, in words for a model's prompt, or "" if it passes."""

    @classmethod
    def at(cls, game: Game, position: Position, seat: Seat, names: Names, texts: Texts) -> "Turn":
        luck = position.chance.branch("player", seat, position.step)
        return cls(game, position.view(seat, names), position.asks[seat], texts, luck)


@dataclass(frozen=True, slots=True)
class Decision:
    answer: Answer
    calls: tuple[Call, ...] = ()


class Engine(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def model_name(self) -> str: ...

    def decide(self, turn: Turn) -> Decision:
        """Choose a move, which is a NoMove after a bad reply. Raises ModelUnavailable."""
