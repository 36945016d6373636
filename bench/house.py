"""How strong the house agents are on the practice engine."""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import fmean

from bench.margins import with_margin
from players.house import house_texts
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from referee.rules import Result
from tests.support.house import STONEWALL, STONEWALLERS, play


def row(game: Game, label: str, results: Sequence[Result]) -> str:
    credit = [game.aim.of(result, 0) for result in results]
    line = f"  {label:10} {with_margin(credit)}"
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
        print(f"{game.title}, against the house (by the aim)")
        entrants = {name: house_texts(game, name) for name in game.house_playbooks}
        for label, texts in {**entrants, "starter": Texts(playbook=game.starter_playbook)}.items():
            print(row(game, label, [play(game, seed, texts) for seed in seeds]))
    deal = load_game("deal")
    for manner, engine in STONEWALLERS.items():
        print(f"Deal, against an opponent who never concedes and {manner}")
        for name in deal.house_playbooks:
            texts = house_texts(deal, name)
            print(row(deal, name, [play(deal, seed, texts, STONEWALL, engine) for seed in seeds]))


if __name__ == "__main__":
    main()
