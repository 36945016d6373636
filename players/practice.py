"""The practice engine: scripted bots, so that a fresh clone plays with no key."""

from players.house import HOUSE_AGENTS
from players.reading.saved import tactics_of
from players.turn import Decision, Turn
from players.voice import voice_of
from referee.bots.speech import FOLLOWED
from referee.moves import parse
from referee.phrases import listed

PRACTICE = "practice"


class PracticeEngine:
    key = PRACTICE
    model_name = "practice bots"

    def decide(self, turn: Turn) -> Decision:
        game, texts = turn.game, turn.texts
        move = game.bot(
            turn.view, turn.ask, tactics_of(game, texts), turn.chance, voice_of(texts.persona)
        )
        # A house agent's thoughts are public after the match, and its playbook is not.
        if move.get(FOLLOWED) and turn.view.names[turn.view.seat] not in HOUSE_AGENTS:
            move["think"] += f" Following {listed(f'“{line}”' for line in move[FOLLOWED])}"
        return Decision(parse(turn.ask, move))
