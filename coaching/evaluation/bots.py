"""The practice bots' moves without their thoughts, for playing many matches quickly."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from players.house import draw_opponents, house_texts
from players.reading.saved import tactics_of
from players.turn import Texts, Turn
from players.voice import voice_of
from referee.beliefs import BELIEF_FIELDS
from referee.bots.speech import Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.game import Game
from referee.inner import PRIVATE_FIELDS
from referee.moves import Move, parse
from referee.position import Position
from referee.shapes import Names, Seat


@dataclass(frozen=True, slots=True)
class Bot:
    tactics: Tactics
    voice: Voice

    @classmethod
    def of(cls, game: Game, texts: Texts) -> "Bot":
        return cls(tactics_of(game, texts), voice_of(texts.persona))


@cache
def house_bots(game: Game) -> dict[str, Bot]:
    return {name: Bot.of(game, house_texts(game, name)) for name in game.house_playbooks}


def opponent_bots(game: Game, names: Names, seat: Seat, chance: Chance) -> dict[Seat, Bot]:
    """Return a bot for each other seat. A house agent plays itself, and a random one the rest."""
    house = house_bots(game)
    drawn = draw_opponents(game, chance, len(house))
    spare = iter(sorted(drawn, key=lambda name: name in names) * len(names))
    return {
        other: house[name if name in house else next(spare)]
        for other, name in enumerate(names)
        if other != seat
    }


@dataclass(frozen=True)
class BotRunner:
    game: Game

    def move(self, bot: Bot, position: Position, seat: Seat, names: Names) -> Move:
        turn = Turn.at(self.game, position, seat, names, _UNUSED)
        made = self.game.bot(turn.view, turn.ask, bot.tactics, turn.chance, bot.voice)
        unheard = (*PRIVATE_FIELDS, *BELIEF_FIELDS)
        return parse(turn.ask, {key: made[key] for key in made if key not in unheard})

    def answers(
        self, bots: Mapping[Seat, Bot], position: Position, names: Names
    ) -> dict[Seat, Move]:
        """Return the moves of those `bots` whose seats are asked."""
        return {s: self.move(bots[s], position, s, names) for s in position.asks if s in bots}


_UNUSED = Texts()
