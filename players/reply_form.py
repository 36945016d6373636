"""The reply that a model is asked for, and the way from it back to the referee's move.

A model names its target and picks a share from a list. The referee takes seats and counts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from players.names import model_names, seat_called
from players.plain_text import without_emphasis, without_own_name
from players.quoting import quoted
from players.schemas import TEXT, object_of, one_of
from players.turn import Turn
from referee.asks import Argument, Ask, Counts, Menu, Target
from referee.inner import INNER_WORDS, NOTE, SUSPICIONS
from referee.moves import IllegalMove, Move, parse
from referee.shapes import Json, JsonObject, Names, Seat

DEGREE = {"type": "number", "minimum": 0, "maximum": 1}
INNER_FIELDS = (
    '"plan", "emotions" and "bluff": a few private words each, on what you mean to do, how you '
    "feel, and any lie that you are telling",
    '"suspicions": how much you suspect each other player, by name, from 0 to 1',
)


@dataclass(frozen=True)
class ReplyForm:
    ask: Ask
    names: Names
    menus: Sequence[Menu]
    seat: Seat

    @classmethod
    def of(cls, turn: Turn) -> "ReplyForm":
        counts = next((a for a in turn.ask.actions.values() if isinstance(a, Counts)), None)
        menus = (turn.game.menus(turn.view) or [_every_option(counts)]) if counts else []
        return cls(turn.ask, model_names(turn.view.names), menus, turn.view.seat)

    def schema(self) -> JsonObject:
        """Return the reply's schema: one flat object, in which every reply that fits is legal.

        `think` comes first so that a model reasons before it commits, and the note comes last so
        that it can record what was said.
        """
        fields: JsonObject = {"think": TEXT}
        if self.ask.inner_words:
            fields |= dict.fromkeys(INNER_WORDS, TEXT)
            fields[SUSPICIONS] = object_of({self.names[s]: DEGREE for s in self.ask.suspects})
        fields["action"] = one_of(self.ask.actions)
        for argument in self._arguments():
            if isinstance(argument, Target):
                fields[argument.name] = one_of(self.names[seat] for seat in argument.seats)
            else:
                fields |= {menu.field: one_of(menu.choices) for menu in self.menus}
        if self.ask.talk:
            fields["say"] = TEXT
        return object_of(fields | {NOTE: TEXT})

    def instructions(self) -> str:
        return "Reply with one JSON object.\n" + "\n".join(f"- {f}." for f in self._fields())

    def move(self, raw: Json) -> Move:
        """Return a reply's move. Seat numbers and lists of counts work too. Raises IllegalMove."""
        if not isinstance(raw, dict):
            return parse(self.ask, raw)
        raw = raw | self._plain_words(raw) | {SUSPICIONS: self._by_seat(raw.get(SUSPICIONS))}
        action = raw.get("action")
        if argument := self.ask.actions.get(action) if isinstance(action, str) else None:
            raw[argument.name] = self._value(argument, raw)
        return parse(self.ask, raw)

    def _plain_words(self, raw: JsonObject) -> JsonObject:
        fields = ("say", "think", NOTE, *INNER_WORDS)
        words = {key: without_emphasis(raw[key]) for key in fields if isinstance(raw.get(key), str)}
        if "say" in words:
            words["say"] = without_own_name(words["say"], self.names, self.seat)
        return words

    def _arguments(self) -> list[Argument]:
        return list(dict.fromkeys(filter(None, self.ask.actions.values())))

    def _fields(self) -> Iterator[str]:
        yield '"think": how your playbooks apply here, in a sentence or two that no player sees'
        yield from INNER_FIELDS if self.ask.inner_words else ()
        yield f'"action": {_either(list(self.ask.actions))}'
        for argument in self._arguments():
            # The schema asks for the argument whichever action is chosen.
            users = [action for action, needs in self.ask.actions.items() if needs == argument]
            only = f". Only for {_either(users)}" if len(users) < len(self.ask.actions) else ""
            if isinstance(argument, Target):
                yield f'"target": {_either([self.names[s] for s in argument.seats])}{only}'
            else:
                yield from (f'"{menu.field}": {menu.meaning}{only}' for menu in self.menus)
        if self.ask.talk:
            yield (
                '"say": one or two sentences that every player hears, in your persona. '
                'Do not copy "think" or an earlier message'
            )
        yield (
            f'"{NOTE}": a plan or a lie to remember on your next move, in under 20 secret words. '
            "Empty keeps your last note"
        )

    def _value(self, argument: Argument, raw: JsonObject) -> Json:
        # A fault can become the public cause of a default move, so it holds no name and no worth.
        given, needs = raw.get(argument.name), f"{raw['action']} needs"
        if isinstance(argument, Target):
            seat = seat_called(given, self.names) if isinstance(given, str) else given
            if isinstance(seat, bool) or seat not in argument.seats:
                raise IllegalMove(f'{needs} "target": one of the names listed for it')
            return seat
        if isinstance(given, list):
            return given
        parts: list[tuple[int, ...]] = []
        for menu in self.menus:
            words = raw.get(menu.field)
            if parts and not words:
                continue
            choices = {choice.casefold(): amounts for choice, amounts in menu.choices.items()}
            if not isinstance(words, str) or words.strip().casefold() not in choices:
                raise IllegalMove(f'{needs} "{menu.field}": one of its choices, word for word')
            parts.append(choices[words.strip().casefold()])
        return [sum(amounts) for amounts in zip(*parts, strict=True)]

    def _by_seat(self, suspicions: Json) -> JsonObject:
        given = suspicions if isinstance(suspicions, dict) else {}
        seats = {key: seat_called(key, self.names) for key in given}
        return {key if seats[key] is None else str(seats[key]): given[key] for key in given}


def _either(words: Sequence[str]) -> str:
    return " or ".join(map(quoted, words))


def _every_option(counts: Counts) -> Menu:
    """Return a menu of every legal list of counts, for a game that has no menus of its own."""
    return Menu(counts.name, counts.rule(), {str(o): tuple(o) for o in counts.options()})
