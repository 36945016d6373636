"""What a seat is asked: its legal moves, as a schema and as a list."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import ClassVar

from referee.beliefs import belief_schema
from referee.chance import Chance
from referee.inner import INNER_WORDS
from referee.shapes import Json, JsonObject, Seat, is_whole

MOST_LISTED, SAMPLE_SIZE = 1000, 100


@dataclass(frozen=True, slots=True)
class Target:
    name: ClassVar[str] = "target"
    seats: tuple[Seat, ...]

    def allows(self, value: Json) -> bool:
        return type(value) is int and value in self.seats

    def rule(self) -> str:
        return f"one of these seat numbers: {', '.join(map(str, self.seats))}"

    def schema(self) -> JsonObject:
        return {"type": "integer", "enum": list(self.seats)}

    def options(self) -> Iterator[Json]:
        return iter(self.seats)


@dataclass(frozen=True, slots=True)
class Counts:
    name: str
    limits: tuple[int, ...]

    def allows(self, value: Json) -> bool:
        return (
            isinstance(value, list)
            and len(value) == len(self.limits)
            and all(is_whole(n, 0, limit) for n, limit in zip(value, self.limits, strict=True))
        )

    def rule(self) -> str:
        size = len(self.limits)
        return f"a list of {size} whole numbers, from {[0] * size} up to {list(self.limits)}"

    def schema(self) -> JsonObject:
        return {
            "type": "array",
            "prefixItems": [{"type": "integer", "minimum": 0, "maximum": n} for n in self.limits],
            "minItems": len(self.limits),
            "maxItems": len(self.limits),
        }

    def options(self) -> Iterator[Json]:
        """Yield every option, or a fixed sample if there are more than MOST_LISTED."""
        ranges = [range(limit + 1) for limit in self.limits]
        if prod(map(len, ranges)) <= MOST_LISTED:
            return map(list, product(*ranges))
        chance = Chance(0)
        sample = {
            tuple(chance.pick(each, draw, place) for place, each in enumerate(ranges))
            for draw in range(SAMPLE_SIZE)
        }
        return map(list, sorted(sample))


Argument = Target | Counts


@dataclass(frozen=True, slots=True)
class Menu:
    """One field of a model's reply. The choices from all the menus add up to a `Counts`."""

    field: str
    meaning: str
    choices: Mapping[str, tuple[int, ...]]
    """The amounts, by the words that the model is to give for them."""
    is_optional: bool = False


@dataclass(frozen=True, slots=True)
class Ask:
    """A seat's legal moves. `actions` maps each action to the argument that it needs, if any."""

    actions: Mapping[str, Argument | None]
    talk: bool = False
    secret: bool = False
    """Nobody else may learn that this seat was asked."""
    discreet: bool = False
    """The legal actions would betray a role, so others may not learn why a reply failed."""
    suspects: tuple[Seat, ...] = ()
    """If any, the move may say how far it suspects each of these, and whether it is bluffing."""
    topics: tuple[str, ...] = ()
    """If any, the move may say which of these the other side wants most, and which it claims."""
    inner_words: bool = False
    """The move may also carry a private plan, emotions and a bluff in words."""
    barred: Mapping[str, str] = field(default_factory=dict)
    """Actions of the game that are illegal just now, each with its rule."""

    def schema(self) -> JsonObject:
        """Return the move's schema: one flat object, in which every reply that fits is legal.

        It is in the referee's terms. Models are sent players/reply_form.py's instead.
        """
        properties: JsonObject = {
            "think": {"type": "string"},
            **{name: {"type": "string"} for name in INNER_WORDS if self.inner_words},
            **belief_schema(self.topics, self.suspects, talk=self.talk),
            "action": {"type": "string", "enum": list(self.actions)},
        }
        for argument in filter(None, self.actions.values()):
            properties[argument.name] = argument.schema()
        if self.talk:
            properties["say"] = {"type": "string"}
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    def exact_schema(self) -> JsonObject:
        """Return a schema of just the legal moves, for a client that can read `anyOf`."""
        optional = self.schema()["properties"]
        for argument in filter(None, self.actions.values()):
            optional.pop(argument.name, None)

        def of_action(action: str, argument: Argument | None) -> JsonObject:
            needed: JsonObject = {"action": {"enum": [action]}}
            needed |= {argument.name: argument.schema()} if argument else {}
            return {"type": "object", "properties": optional | needed, "required": list(needed)}

        return {"anyOf": [of_action(*each) for each in self.actions.items()]}

    def legal_moves(self) -> list[JsonObject]:
        """List the legal moves, with only a sample of a `Counts` that has too many options."""
        moves: list[JsonObject] = []
        for action, argument in self.actions.items():
            if argument is None:
                moves.append({"action": action})
            else:
                moves.extend({"action": action, argument.name: v} for v in argument.options())
        return moves
