"""How strong the house agents are on the practice engine."""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import fmean, stdev

from players.house import draw_opponents, house_texts
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Decision, Texts, Turn
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from referee.moves import NoMove
from referee.rules import Outcome, Result

CREDIT = {Outcome.WIN: 1, Outcome.DRAW: 0.5, Outcome.LOSS: 0}
STONEWALL = Texts(
    playbook="Open by asking for everything I value. Never concede. "
    "Never accept a deal worth less than 10."
)


class NeverAccepts(PracticeEngine):
    """Seat 1 takes Deal's default move: it demands all that it values, to the end."""

    def decide(self, turn: Turn) -> Decision:
        return Decision(NoMove()) if turn.view.seat == 1 else super().decide(turn)


STONEWALLERS = {"accepts only its full demand": PracticeEngine(), "never accepts": NeverAccepts()}


def play(
    game: Game,
    seed: int,
    own: Texts,
    opponent: Texts | None = None,
    engine: PracticeEngine | None = None,
) -> Result:
    """Seat 0 against the given opponent, or against house agents drawn by the seed."""
    opening = game.opening(seed)
    names = draw_opponents(game, opening.chance, len(opening.seats) - 1)
    texts = [opponent or house_texts(game, name) for name in names]
    table = Table(game, ["Subject", *names], [own, *texts])
    *_, (_, end) = table.play(engine or PracticeEngine(), opening)
    assert end.result
    return end.result


def row(label: str, results: Sequence[Result]) -> str:
    credit = [CREDIT[result.outcome(0)] for result in results]
    margin = 1.96 * stdev(credit) / len(credit) ** 0.5
    line = f"  {label:10} {fmean(credit):6.1%} ± {margin:.1%}"
    if scores := [result.scores[0] for result in results if result.scores]:
        line += f"  {fmean(scores):.2f} points"
    if deals := [result.agreed for result in results if result.agreed is not None]:
        line += f"  {fmean(deals):.0%} deals"
    return line


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    options = parser.parse_args()
    seeds = range(options.matches)
    for game in map(load_game, options.games):
        print(f"{game.title}, against the house (a draw counts half)")
        entrants = {name: house_texts(game, name) for name in game.house_playbooks}
        for label, texts in {**entrants, "starter": Texts(playbook=game.starter_playbook)}.items():
            print(row(label, [play(game, seed, texts) for seed in seeds]))
    deal = load_game("deal")
    for manner, engine in STONEWALLERS.items():
        print(f"Deal, against an opponent who never concedes and {manner}")
        for name in deal.house_playbooks:
            texts = house_texts(deal, name)
            print(row(name, [play(deal, seed, texts, STONEWALL, engine) for seed in seeds]))


if __name__ == "__main__":
    main()
