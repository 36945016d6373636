"""How many of the changes that a test reports are noise, against a stand-in that slips.

python -m bench.changes [--positions 200]

The stand-in has one reply in mind for each position, and draws each field afresh by chance. It
takes no notice of a playbook, except that one line changes its mind in a third of the positions.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from zlib import crc32

from coaching.experiment.repeats import compare
from players.engines import EngineSettings, engine_for
from players.practice import PracticeEngine
from players.seating import table_with_house
from players.turn import Engine, Texts, Turn
from referee.catalog import load_game
from referee.chance import Chance
from referee.game import Game
from referee.moves import Answer, Move
from tests.support.stand_in import Request, Response, StandIn, completion, sample

OLD, SAME, CHANGED = "Play to win.", "Try to win.", "Play another way."
NOISES = (0.1, 0.3, 1)
AT_ONCE = 20


@dataclass
class Slipping:
    noise: float
    dice: Random = field(default_factory=Random)

    def __call__(self, request: Request) -> Response:
        position = crc32(request.user.split("# Your general")[0].encode())
        is_changed = CHANGED in request.user and not position % 3
        meant = sample(request.schema, Chance(position + is_changed))
        slips = sample(request.schema, Chance(self.dice.getrandbits(32)))
        fresh = [name for name in meant if name == "say" or self.dice.random() < self.noise]
        return completion(request, json.dumps(meant | {name: slips[name] for name in fresh}))


def turns_of(game: Game, new: str) -> Iterator[tuple[Turn, Turn]]:
    """Yield the first seat's turns in the bots' matches, with the old playbook and with `new`."""
    for opening in map(game.opening, count()):
        table = table_with_house(game, opening)
        for position in (opening, *(after for _, after in table.play(PracticeEngine(), opening))):
            if 0 in position.asks:
                before, after = (
                    Turn.at(game, position, 0, table.names, Texts("", "Be brief.", playbook))
                    for playbook in (OLD, new)
                )
                yield before, after


def reported(engine: Engine, turns: list[tuple[Turn, Turn]]) -> tuple[set[int], set[int]]:
    """Return the positions whose first two moves differ, and those that a test lists."""
    batches = (turns[first : first + AT_ONCE] for first in range(0, len(turns), AT_ONCE))
    compared = [each for batch in batches for each in compare(engine, batch)]
    once = {n for n, each in enumerate(compared) if _choice(each.old) != _choice(each.new)}
    return once, {n for n, each in enumerate(compared) if each.difference}


def _choice(answer: Answer) -> object:
    return isinstance(answer, Move) and (answer.action, answer.arguments)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    size = parser.parse_args().positions
    with StandIn() as server:
        engine = engine_for(EngineSettings(local_url=server.url, local_model="stand-in"))
        for game in map(load_game, ("deal", "mole")):
            same, changed = (list(islice(turns_of(game, new), size)) for new in (SAME, CHANGED))
            server.respond = Slipping(0)
            _, real = reported(engine, changed)
            for noise in NOISES:
                server.respond, server.requests = Slipping(noise), []
                once, false = reported(engine, same)
                calls = len(server.requests) / size
                _, found = reported(engine, [changed[n] for n in real])
                print(
                    f"{game.title}, noise {noise:.0%}: false changes in {len(once) / size:.1%} of "
                    f"positions if asked once, and {len(false) / size:.1%} in a test, at "
                    f"{calls:.1f} calls each. It found {len(found)} of {len(real)} real changes.",
                    flush=True,
                )


if __name__ == "__main__":
    main()
