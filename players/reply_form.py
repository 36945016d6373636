"""The reply that a model is asked for, and the way from it back to the referee's move.

A model names its target and picks a share from a list. The referee takes seats and counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from players.names import model_names, seat_called
from players.plain_text import without_emphasis, without_own_name
from players.schemas import NUMBER, TEXT, object_of, one_of
from players.turn import Turn
from referee.asks import Argument, Ask, Counts, Menu, Target
from referee.beliefs import BELIEF, BLUFFING, CLAIM, belief_schema
from referee.inner import NOTE
from referee.moves import IllegalMove, Move, parse
from referee.quoting import quoted
from referee.shapes import Json, JsonObject, Names, Seat

# A plan or a lie goes in the note, so of Mafia's inner words a model is asked only for this.
EMOTIONS = "emotions"
MEANINGS = {
    "think": "in private, two short sentences: what the others want and who is lying, then what "
    "your playbooks say to do",
    EMOTIONS: "how you feel, in a private word or two",
    BELIEF: "how much you suspect each, from 0 to 1",
    # Seventy words fit within the referee's cut, and a model counts words better than letters.
    "say": 'your argument to the others ("you"), in about 40 new words, never over 70. All '
    "hear it, so leave out secrets unless your coach says otherwise",
    CLAIM: 'what "say" tells them that you want, true or not',
    BLUFFING: 'true if "say" is meant to mislead',
    NOTE: "a secret reminder, in under 20 words. Empty keeps the last",
}


@dataclass(frozen=True)
class ReplyForm:
    ask: Ask
    names: Names
    menus: Sequence[Menu]
    seat: Seat
    meanings: Mapping[str, str]

    @classmethod
    def of(cls, turn: Turn) -> "ReplyForm":
        counts = next((a for a in turn.ask.actions.values() if isinstance(a, Counts)), None)
        menus = (turn.game.menus(turn.view) or [_every_option(counts)]) if counts else []
        meanings = {**MEANINGS, **turn.game.field_meanings}
        return cls(turn.ask, model_names(turn.view.names), menus, turn.view.seat, meanings)

    def schema(self) -> JsonObject:
        """Return the reply's schema: one flat object, in which every reply that fits is legal.

        A model writes the fields in order. So it reasons and judges the others before it moves,
        and labels its message only once that is written.
        """
        return object_of(self._before_move() | self._move_fields() | self._after_move())

    def instructions(self) -> str:
        """Return the fields in words, since some servers never show a model the schema."""
        lines = (
            *map(self._explained, self._before_move()),
            *self._move_lines(),
            *map(self._explained, self._after_move()),
        )
        return "Reply with one JSON object.\n" + "\n".join(f"- {line}." for line in lines)

    def move(self, raw: Json) -> Move:
        """Return a reply's move. Seat numbers and lists of counts work too. Raises IllegalMove."""
        if not isinstance(raw, dict):
            return parse(self.ask, raw)
        raw = raw | self._plain_words(raw) | {BELIEF: self._by_seat(raw.get(BELIEF))}
        action = raw.get("action")
        if argument := self.ask.actions.get(action) if isinstance(action, str) else None:
            raw[argument.name] = self._value(argument, raw)
        return parse(self.ask, raw)

    def _plain_words(self, raw: JsonObject) -> JsonObject:
        fields = ("say", "think", NOTE, EMOTIONS)
        words = {key: without_emphasis(raw[key]) for key in fields if isinstance(raw.get(key), str)}
        if "say" in words:
            words["say"] = without_own_name(words["say"], self.names, self.seat)
        return words

    def _arguments(self) -> list[Argument]:
        return list(dict.fromkeys(filter(None, self.ask.actions.values())))

    def _beliefs(self) -> JsonObject:
        fields = belief_schema(self.ask.topics, self.ask.suspects, talk=self.ask.talk)
        if self.ask.suspects:
            fields[BELIEF] = object_of({self.names[seat]: NUMBER for seat in self.ask.suspects})
        return fields

    def _before_move(self) -> JsonObject:
        feelings = {EMOTIONS: TEXT} if self.ask.inner_words else {}
        belief = {name: field for name, field in self._beliefs().items() if name == BELIEF}
        return {"think": TEXT} | feelings | belief

    def _move_fields(self) -> JsonObject:
        fields = {"action": one_of(self.ask.actions)}
        for argument in self._arguments():
            if isinstance(argument, Target):
                fields[argument.name] = one_of(self.names[seat] for seat in argument.seats)
            else:
                fields |= {menu.field: one_of(menu.choices) for menu in self.menus}
        return fields

    def _after_move(self) -> JsonObject:
        labels = {name: field for name, field in self._beliefs().items() if name != BELIEF}
        return ({"say": TEXT} | labels if self.ask.talk else {}) | {NOTE: TEXT}

    def _explained(self, field: str) -> str:
        by_name = "{name: number} for each other living player: "
        shape = by_name if field == BELIEF and self.ask.suspects else ""
        return f'"{field}": {shape}{self.meanings[field]}'

    def _move_lines(self) -> Iterator[str]:
        yield f'"action": {_either(list(self.ask.actions))}'
        for argument in self._arguments():
            # The schema asks for the argument whichever action is chosen.
            users = [action for action, needs in self.ask.actions.items() if needs == argument]
            only = f". Only for {_either(users)}" if len(users) < len(self.ask.actions) else ""
            if isinstance(argument, Target):
                yield f'"target": {_either([self.names[s] for s in argument.seats])}{only}'
            else:
                yield from (f'"{menu.field}": {menu.meaning}{only}' for menu in self.menus)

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
            if menu.is_optional and not words:
                continue
            choices = {name.strip().casefold(): amounts for name, amounts in menu.choices.items()}
            if not isinstance(words, str) or words.strip().casefold() not in choices:
                raise IllegalMove(f'{needs} "{menu.field}": one of its choices, word for word')
            parts.append(choices[words.strip().casefold()])
        return [sum(amounts) for amounts in zip(*parts, strict=True)]

    def _by_seat(self, given: Json) -> Json:
        if not isinstance(given, dict):
            return given
        seats = {key: seat_called(key, self.names) for key in given}
        return {key if seats[key] is None else str(seats[key]): given[key] for key in given}


def _either(words: Sequence[str]) -> str:
    return " or ".join(map(quoted, words))


def _every_option(counts: Counts) -> Menu:
    """Return a menu of every legal list of counts, for a game that has no menus of its own."""
    return Menu(counts.name, counts.rule(), {str(o): tuple(o) for o in counts.options()})
