"""A run of seeds on which a playbook and changes to it meet the house."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from coaching.experiment.gain import NAME
from coaching.experiment.seating import sides
from coaching.line_search.bots import Bot, BotRunner, house_bots
from players.house import seat_house_agents
from referee.bots.conditions import Facts
from referee.chance import Chance
from referee.moves import Move
from referee.position import Position
from referee.rules import Outcome
from referee.shapes import Names, Seat
from referee.views import of_kind

SEEDS = 10_000
"""In a deck. That is enough for a line which matters only in the rarest role."""


class Seed:
    """One seed's matches, from each side. Bots that have moved alike share the house's replies."""

    def __init__(self, runner: BotRunner, opening: Position) -> None:
        self._runner, self._opening = runner, opening
        self._aims: dict[Bot, float] = {}
        self._sides: list[_Side] = []

    @cached_property
    def roles(self) -> list[Facts]:
        """The role flags of each seat that is played."""
        dealt = {event["holder"]: event["role"] for event in of_kind(self._opening.events, "role")}
        flags_of = self._runner.game.vocabulary.role_flags
        return [flags_of(dealt[seat]) if seat in dealt else {} for seat in sides(self._opening)]

    def aim(self, bot: Bot) -> float:
        if bot not in self._aims:
            runner, opening = self._runner, self._opening
            self._sides = self._sides or [_Side(runner, opening, seat) for seat in sides(opening)]
            self._aims[bot] = sum(side.aim(bot) for side in self._sides) / len(self._sides)
        return self._aims[bot]

    def forget_moves(self) -> None:
        """Keep only the results. The garbage collector goes through every position that is kept."""
        self._sides = []


class Deck:
    """The same seeds on each pass, which keep what has been played on them."""

    def __init__(self, runner: BotRunner, luck: Chance) -> None:
        self._runner, self._luck = runner, luck
        self._seeds: list[Seed] = []

    def __iter__(self) -> Iterator[Seed]:
        for index in range(SEEDS):
            if index == len(self._seeds):
                opening = self._runner.game.opening(self._luck.draw(index))
                self._seeds.append(Seed(self._runner, opening))
            yield self._seeds[index]


@dataclass(slots=True)
class _Node:
    position: Position
    replies: dict[Seat, Move]
    """The house's moves in this step."""
    branches: list[tuple[Move | None, "_Node"]] = field(default_factory=list)


class _Side:
    def __init__(self, runner: BotRunner, opening: Position, seat: Seat) -> None:
        self._runner, self._seat = runner, seat
        self._names: Names = tuple(seat_house_agents(runner.game, opening, {seat: NAME}))
        house = house_bots(runner.game)
        self._house = {n: house[name] for n, name in enumerate(self._names) if n != seat}
        self._root = self._node(opening)

    def aim(self, bot: Bot) -> float:
        node, seat, game = self._root, self._seat, self._runner.game
        while not (result := node.position.result):
            # With no side to win for it, the rest of the match cannot matter.
            if game.exits and not game.sides and seat in node.position.out:
                return game.aim.of_outcome(Outcome.LOSS, None)
            own = self._runner.answers({seat: bot}, node.position, self._names)
            after = next((each for move, each in node.branches if move == own.get(seat)), None)
            if not after:
                after = self._node(node.position.after(node.replies | own))
                node.branches.append((own.get(seat), after))
            node = after
        return game.aim.of(result, seat)

    def _node(self, position: Position) -> _Node:
        return _Node(position, self._runner.answers(self._house, position, self._names))
