"""The practice engine: scripted bots, so that a fresh clone plays with no key."""

from players.reader import read_playbook
from players.turn import Decision, Turn
from referee.moves import parse

PRACTICE = "practice"


class PracticeEngine:
    key = PRACTICE
    model_name = "practice bots"

    def decide(self, turn: Turn) -> Decision:
        habits = read_playbook(turn.game, turn.texts.playbooks).habits
        return Decision(parse(turn.ask, turn.game.bot(turn.view, turn.ask, habits, turn.chance)))
