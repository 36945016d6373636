"""How a bot puts a message together, in its own voice and without repeating itself."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from referee.bots.active_tactics import ActiveTactics
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import SAY
from referee.chance import Chance
from referee.shapes import JsonObject
from referee.views import View

FOLLOWED = "followed"
"""The field of a bot's move that lists the playbook sentences that decided it."""

# Openers that make a repeated message new, once a long match has used up a bot's lines.
AGAIN = ("Hear me out.", "Think about it.", "Once more.", "Mark this.", "For the record.")


@dataclass(frozen=True, eq=False)
class Voice:
    lines: Mapping[str, Sequence[str]]
    """The lines for each purpose, such as "accuse" or "thank"."""


PLAIN = Voice(tomllib.loads(files(__package__).joinpath("plain_voice.toml").read_text("utf-8")))


class Speech:
    """One move's message, and the tactics that were followed in choosing the move."""

    def __init__(self, view: View, chance: Chance, voice: Voice = PLAIN) -> None:
        self._voice, self._chance = voice, chance
        messages = [event for event in view.events if "say" in event.data]
        self._said = [event["say"] for event in messages if event.seat == view.seat]
        self._heard = "\n".join([event.data["say"] for event in messages])
        self._own = "\n".join(self._said)
        self._parts: list[str] = []
        self._followed: list[Tactic] = []

    def follow(self, *tactics: Tactic | None) -> None:
        self._followed += filter(None, tactics)

    def line(self, act: str, **slots: str) -> None:
        """Add a line in the bot's voice. If all have been used, add the least used."""
        self.one_of(self._voice.lines[act], PLAIN.lines[act], **slots)

    def aside(self, act: str) -> bool:
        """Add one of the voice's own lines, unless all have been used."""
        return self.if_new(self._voice.lines[act])

    def if_unheard(self, lines: Sequence[str]) -> None:
        """Add a line that no player has said, so that a table does not echo it."""
        if unheard := [line for line in lines if line not in self._heard]:
            self.one_of(unheard)

    def one_of(self, *choices: Sequence[str], **slots: str) -> None:
        self._parts.append(self._least_used(choices, slots))

    def if_new(self, *choices: Sequence[str], **slots: str) -> bool:
        line = self._least_used(choices, slots)
        is_new = line not in self._own and line not in self._parts
        self._parts += [line] * is_new
        return is_new

    def quote(self, tactics: ActiveTactics) -> None:
        """Add the first line that the playbook gives the bot to say, and that it has not said."""
        lines = (tactic for tactic in reversed(tactics.in_order) if tactic.key == SAY)
        if tactic := next((each for each in lines if each.text not in self._own), None):
            self._parts.append(tactic.text if tactic.text[-1] in ".!?…" else f"{tactic.text}.")
            self.follow(tactic)

    @property
    def text(self) -> str:
        return " ".join(self._parts)

    @property
    def is_uncoached(self) -> bool:
        """Whether no tactic has had a part in this move so far."""
        return not self._followed

    def move(self, action: str, think: str, **fields: object) -> JsonObject:
        text = self.text
        if text in self._said:
            retold = (f"{first} {then} {text}".strip() for first in ("", *AGAIN) for then in AGAIN)
            text = next((each for each in retold if each not in self._said), text)
        said = {"say": text} if text else {}
        sentences = list(dict.fromkeys(tactic.sentence for tactic in self._followed))
        return {"think": think, "action": action, **fields, **said, FOLLOWED: sentences}

    def _least_used(self, choices: Sequence[Sequence[str]], slots: Mapping[str, str]) -> str:
        """Return an unused line from the earliest choices that have one, or else the least used."""
        turn = self._chance.draw("say", len(self._parts))
        worn: list[str] = []
        for lines in choices:
            start = -turn % len(lines)
            in_turn = (*lines[start:], *lines[:start])
            # What it has said is a part of what it has heard.
            for used in (self._heard, self._own):
                for template in in_turn:
                    if _stem(template) not in used:
                        return template.format(**slots)
            worn += in_turn
        return min((template.format(**slots) for template in worn), key=self._own.count)


@cache
def _stem(template: str) -> str:
    """Return a template's longest fixed part, which shows that it was used."""
    return max(re.split(r"\{\w+\}", template), key=len)
