"""A playthrough as text: one line for each move, and one for each event."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from referee.asks import Argument, Ask, Counts
from referee.events import EVERYONE, Event
from referee.game import Game
from referee.match_file import MatchFile
from referee.moves import Move
from referee.shapes import Json, Seat

HEADER = "# Written by `python -m scripts.playthroughs`. Raise the rules' version to change it.\n"
MATCH_LINE = re.compile(r"^match (\d+) (.*)$", re.MULTILINE)
MOVE_LINE = re.compile(r"^  seat (\d+) \[.*?\] (.*)$", re.MULTILINE)


def as_text(matches: Iterable[MatchFile]) -> str:
    """Write the matches out as today's rules fold them. Raises BadMatch."""
    return HEADER + "".join(f"{line}\n" for match in matches for line in _lines(match))


def matches_in(game: Game, text: str) -> Iterator[MatchFile]:
    """Read the seeds, setups and moves from a playthrough. All the rest follows from them."""
    parts = MATCH_LINE.split(text)
    for seed, setup_text, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        setup = json.loads(setup_text)
        moves: list[list[Json]] = [[] for _ in range(game.rules.seats(setup))]
        for seat, move in MOVE_LINE.findall(body):
            # A seat that the rules no longer have is then refused by the fold.
            moves += [[] for _ in range(int(seat) + 1 - len(moves))]
            moves[int(seat)].append(json.loads(move))
        yield MatchFile(game, int(seed), setup, moves)


def _lines(match: MatchFile) -> Iterator[str]:
    yield ""
    yield f"match {match.seed} {_json(match.setup)}"
    told = 0
    for position, answers in match.steps():
        yield from map(_event, position.events[told:])
        told = len(position.events)
        out = f", out {_seats(sorted(position.out))}" if position.out else ""
        if result := position.result:
            yield (
                f"end{out}: winners {_json(result.winners)}, scores {_json(result.scores)}, "
                f"roles {_json(result.roles)}, agreed {_json(result.agreed)}"
            )
        else:
            yield f"step {position.step}{out}"
        for seat, answer in sorted(answers.items()):
            move = answer.as_json() if isinstance(answer, Move) else None
            yield f"  seat {seat} [{_ask(position.asks[seat])}] {_json(move)}"


def _ask(ask: Ask) -> str:
    parts = [
        "/".join(actions) + _argument(argument)
        for argument, actions in groupby(ask.actions, key=ask.actions.__getitem__)
    ]
    flags = {"talk": ask.talk, "secret": ask.secret, "discreet": ask.discreet}
    parts += (f"+{flag}" for flag, is_set in flags.items() if is_set)
    return " ".join(parts)


def _argument(argument: Argument | None) -> str:
    if argument is None:
        return ""
    if isinstance(argument, Counts):
        return f"({argument.name}<={','.join(map(str, argument.limits))})"
    return f"({argument.name}={_seats(argument.seats)})"


def _event(event: Event) -> str:
    mover = "" if event.seat is None else f" by {event.seat}"
    audience = "" if event.audience == EVERYONE else f" seen by {_seats(event.audience)}"
    data = f" {_json(event.data)}" if event.data else ""
    return f"    {event.kind}{mover}{audience}{data}"


def _seats(seats: Iterable[Seat]) -> str:
    return ",".join(map(str, seats))


def _json(value: Json) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
