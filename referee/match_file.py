"""Match files: a seed, a setup and each seat's moves. See docs/outside-agents/match-files.md."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from referee.catalog import UnknownGame, load_game
from referee.fold import BadMatch, fold
from referee.game import Game
from referee.moves import Answer, Move
from referee.position import Position
from referee.shapes import Json, JsonObject, Seat, Setup, is_whole

FORMAT = 1


@dataclass(frozen=True)
class MatchFile:
    game: Game
    seed: int
    setup: Setup | None
    moves: Sequence[Sequence[Json]]
    """One list for each seat, in the order in which that seat is asked. None is a timeout."""

    @classmethod
    def from_json(cls, raw: Json) -> "MatchFile":
        if not isinstance(raw, dict):
            raise BadMatch("a match must be a JSON object")
        if not is_whole(raw.get("format", FORMAT), 1, FORMAT):
            raise BadMatch(f'"format" must be {FORMAT}')
        try:
            game = load_game(raw.get("game"))
        except UnknownGame as error:
            raise BadMatch(str(error)) from None
        seed, setup, moves = raw.get("seed"), raw.get("setup"), raw.get("moves")
        if type(seed) is not int:
            raise BadMatch('"seed" must be a whole number; a download has one once it is over')
        if setup is not None and not isinstance(setup, dict):
            raise BadMatch('"setup" must be a JSON object')
        if not isinstance(moves, list) or not all(isinstance(own, list) for own in moves):
            raise BadMatch('"moves" must hold one list for each seat')
        return cls(game, seed, setup, moves)

    @classmethod
    def of_steps(
        cls, game: Game, seed: int, setup: Setup, steps: Sequence[Mapping[Seat, Answer]]
    ) -> "MatchFile":
        moves: list[list[Json]] = [[] for _ in range(game.rules.seats(setup))]
        for answers in steps:
            for seat, answer in answers.items():
                moves[seat].append(answer.as_json() if isinstance(answer, Move) else None)
        return cls(game, seed, setup, moves)

    def as_json(self) -> JsonObject:
        return {
            "format": FORMAT,
            "game": self.game.key,
            "seed": self.seed,
            "setup": self.setup,
            "moves": self.moves,
        }

    def steps(self) -> Iterator[tuple[Position, Mapping[Seat, Answer]]]:
        """Yield each position with the answers that it got. The last position got none."""
        return fold(self.game.rules, self.seed, self.setup, self.moves)

    def final_position(self) -> Position:
        *_, (position, _) = self.steps()
        return position


def summary(position: Position) -> JsonObject:
    result = position.result
    return {
        "finished": result is not None,
        "winners": list(result.winners) if result else [],
        "scores": list(result.scores) if result and result.scores else None,
    }


def referee_text(text: str) -> Iterator[JsonObject]:
    """Yield one summary or error for each match in a JSON or JSON Lines text."""
    for document in _documents(text.removeprefix("\ufeff")):
        try:
            yield summary(MatchFile.from_json(_decode(document)).final_position())
        except BadMatch as error:
            yield {"error": str(error)}


def _documents(text: str) -> list[str]:
    """Return the whole text if it is one match, even a broken one, or else each of its lines."""
    # Not splitlines(), which would also cut at a U+2028 inside a message.
    lines = [line for line in re.split(r"\r\n?|\n", text) if line.strip()]
    if not lines or _decoded_or_none(text) is not None:
        return [text]
    is_indented = any(line[0].isspace() for line in lines)
    return [text] if is_indented and not any(map(_names_a_game, lines)) else lines


def _names_a_game(line: str) -> bool:
    raw = _decoded_or_none(line)
    return isinstance(raw, dict) and "game" in raw


def _decoded_or_none(text: str) -> Json:
    try:
        return _decode(text)
    except BadMatch:
        return None


def _decode(text: str) -> Json:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadMatch(f"not valid JSON: {error}") from None
