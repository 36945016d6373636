"""The practice bots' moves without their thoughts, for playing many matches quickly."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from players.house import house_texts
from players.reading.saved import tactics_of
from players.turn import Texts, Turn
from players.voice import voice_of
from referee.beliefs import BELIEF_FIELDS
from referee.bots.speech import Voice
from referee.bots.tactics import Tactics
from referee.game import Game
from referee.inner import PRIVATE_FIELDS
from referee.moves import Move, parse
from referee.position import Position
from referee.shapes import Names, Seat


@dataclass(frozen=True, slots=True, eq=False)
class Bot:
    tactics: Tactics
    voice: Voice

    @classmethod
    def of(cls, game: Game, texts: Texts) -> "Bot":
        return cls(tactics_of(game, texts), voice_of(texts.persona))


@cache
def house_bots(game: Game) -> dict[str, Bot]:
    return {name: Bot.of(game, house_texts(game, name)) for name in game.house_playbooks}


@dataclass(frozen=True)
class BotRunner:
    game: Game

    def move(self, bot: Bot, position: Position, seat: Seat, names: Names) -> Move:
        turn = Turn.at(self.game, position, seat, names, _UNUSED)
        made = self.game.bot(turn.view, turn.ask, bot.tactics, turn.chance, bot.voice)
        return parse(turn.ask, {key: made[key] for key in made if key not in _UNHEARD})

    def answers(
        self, bots: Mapping[Seat, Bot], position: Position, names: Names
    ) -> dict[Seat, Move]:
        """Return the moves of those `bots` whose seats are asked."""
        return {s: self.move(bots[s], position, s, names) for s in position.asks if s in bots}


_UNUSED = Texts()
_UNHEARD = frozenset((*PRIVATE_FIELDS, *BELIEF_FIELDS))
