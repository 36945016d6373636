"""Ways to play a match in a test: by script, at random, or by practice bots."""

from referee.chance import Chance
from referee.moves import NoMove, parse
from referee.position import Position

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")


def names_at(position):
    return NAMES[: len(position.seats)]


def answers_to(position, raw_moves):
    """A seat that is asked and has no move here times out."""
    assert set(raw_moves) <= set(position.asks)
    return {
        seat: parse(ask, raw_moves[seat]) if raw_moves.get(seat) else NoMove()
        for seat, ask in position.asks.items()
    }


def after(position, raw_moves):
    return position.after(answers_to(position, raw_moves))


def random_moves(position):
    """One seat in ten times out. The rest pick an action, and then its argument."""
    luck = position.chance.branch("test", position.step)
    moves = {}
    for seat, ask in position.asks.items():
        if luck.below(10, "timeout", seat):
            action = luck.pick(list(ask.actions), "action", seat)
            options = [move for move in ask.legal_moves() if move["action"] == action]
            words = {"say": f"said {position.step}", "think": f"private to {seat}"}
            beliefs = random_beliefs(ask, luck.branch("beliefs", seat))
            moves[seat] = luck.pick(options, "argument", seat) | words | beliefs
    return moves


def random_beliefs(ask, luck):
    if ask.topics:
        return {name: luck.pick(ask.topics, name) for name in ("belief", "claim")}
    degrees = {str(seat): luck.below(11, seat) / 10 for seat in ask.suspects}
    return {"belief": degrees, "bluffing": not luck.below(3, "bluffing")}


def playthrough(game, seed, choose=random_moves):
    """Every position of a match, the last included, and the answers between them."""
    positions, steps = [Position.opening(game.rules, seed)], []
    while positions[-1].asks:
        assert len(steps) < 1000, "the match does not end"
        steps.append(answers_to(positions[-1], choose(positions[-1])))
        positions.append(positions[-1].after(steps[-1]))
    return positions, steps


def bot_move(game, position, seat, tactics, luck=0):
    view = position.view(seat, names_at(position))
    return game.bot(view, position.asks[seat], tactics, Chance(luck))
