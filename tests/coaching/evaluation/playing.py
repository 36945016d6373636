from coaching.experiment.gain import Gain, aims
from coaching.experiment.seating import seated
from players.turn import Texts
from referee.moves import parse
from referee.position import Position
from tests.support.house import steps_played


def played(game, seed, playbook=None):
    """A match against the house, with the agent in seat 0."""
    texts = Texts(playbook=game.starter_playbook if playbook is None else playbook)
    table = seated(game, game.opening(seed), 0, "Quill", texts)
    return steps_played(table, game.opening(seed)), table.names, texts


def gain(game, before, after, seeds):
    """What the change of texts is worth, against the same opponents and with the same luck."""
    return Gain.between(aims(game, before, seeds), aims(game, after, seeds))


def scripted(game, setup, *moves):
    position, steps = Position.opening(game.rules, 1, setup), []
    for move in moves:
        answers = {seat: parse(ask, move) for seat, ask in position.asks.items()}
        steps.append((position, answers))
        position = position.after(answers)
    return [*steps, (position, {})]
