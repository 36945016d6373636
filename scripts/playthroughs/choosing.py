"""A few matches of random moves that between them show as much of the rules as they can."""

from collections.abc import Iterator
from trace import Trace

from referee.asks import Ask
from referee.chance import Chance
from referee.game import Format, Game
from referee.match_file import MatchFile
from referee.moves import Answer, NoMove, parse
from referee.shapes import Json, Seat

SEEDS = 150
MOST_MATCHES = 6
TIMEOUTS_IN_TEN = (0, 0, 1, 3, 10)


def chosen_matches(game: Game, game_format: Format) -> list[MatchFile]:
    """Pick matches one by one, each the shortest of those that show the most that is new."""
    matches = (_random_match(game, game_format, seed) for seed in range(SEEDS))
    candidates = [(match, _features(match)) for match in matches]
    chosen: list[MatchFile] = []
    shown: set[object] = set()
    # Later formats are longer, and mostly repeat the first one's rules.
    for _ in range(MOST_MATCHES if game_format == game.formats[0] else 1):
        match, features = max(candidates, key=lambda c: (len(c[1] - shown), -_length(c[0])))
        if features <= shown:
            break
        chosen.append(match)
        shown |= features
    return chosen


def _length(match: MatchFile) -> int:
    return sum(map(len, match.moves))


def _random_match(game: Game, game_format: Format, seed: int) -> MatchFile:
    position = game.opening(seed, game_format, coached=range(1 + seed % 4))
    timeouts = TIMEOUTS_IN_TEN[seed % len(TIMEOUTS_IN_TEN)]
    # Seats that share their luck move alike, which votes need to have a majority.
    shares_luck = seed % 3 == 0
    steps: list[dict[Seat, Answer]] = []
    while position.asks:
        luck = position.chance.branch("playthrough", position.step)
        answers = {
            seat: _answer(ask, luck if shares_luck else luck.branch(seat), timeouts)
            for seat, ask in position.asks.items()
        }
        steps.append(answers)
        position = position.after(answers)
    return MatchFile.of_steps(game, seed, position.setup, steps)


def _answer(ask: Ask, luck: Chance, timeouts: int) -> Answer:
    if luck.below(10, "timeout") < timeouts:
        return NoMove()
    action = luck.pick(list(ask.actions), "action")
    moves = (move for move in ask.legal_moves() if move["action"] == action)
    move = min(moves, key=lambda move: luck.draw(str(move)))
    if luck.below(8, "words"):
        return parse(ask, move)
    suspicions = dict.fromkeys(map(str, ask.suspects), 0.5)
    return parse(ask, move | {"say": "Hi.", "think": "Hm.", "suspicions": suspicions})


def _features(match: MatchFile) -> set[object]:
    """Return the lines of code that a match's fold runs, and the fields and words of its events."""
    tracer = Trace(count=True, trace=False)
    end = tracer.runfunc(match.final_position)
    fields = (path for event in end.events for path in _paths(event.kind, event.data))
    return {*tracer.results().counts, *fields}


def _paths(path: str, value: Json) -> Iterator[str]:
    if isinstance(value, dict):
        yield path
        for key, item in value.items():
            yield from _paths(path if key.isdigit() else f"{path} {key}", item)
    elif isinstance(value, list) and value:
        for item in value:
            yield from _paths(path, item)
    else:
        yield path if type(value) in (int, float) else f"{path} {value}"
