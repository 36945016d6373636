"""Races the playbooks of one tactic, and sets the leaders against the best house agent."""

import sys
from argparse import ArgumentParser, Namespace
from itertools import count

from bench.one_tactic import space
from bench.one_tactic.race import aims_on, race
from coaching.experiment.gain import Gain
from players.difficulty import easiest_first
from players.house import house_texts
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game
from tests.support.house import play

# Far from the seeds that bench.house ranks the house agents on.
FIRST_SEED = 1_000_000


def search(game: Game, options: Namespace) -> bool:
    """Whether a tactic came out ahead of the best house agent."""
    seeds, alone = count(FIRST_SEED), space.orders(game)
    best = race(game, alone, seeds, options.heat, max(options.orders or 0, options.places))
    extended = best[: options.orders] if options.orders else alone
    conditional = space.under_conditions(game, extended)
    print(
        f"{game.title}: {len(alone)} tactics alone, and {len(conditional)} more from "
        f"{len(extended)} of them under each of {len(space.conditions(game))} conditions",
        flush=True,
    )
    leaders = best[: options.places] + race(game, conditional, seeds, options.heat, options.places)

    fresh = [next(seeds) for _ in range(options.matches)]
    name = easiest_first(game)[-1]
    house = [game.aim.of(play(game, seed, house_texts(game, name)), 0) for seed in fresh]
    played = [aims_on(game, seed, leaders) for seed in fresh]
    gains = {tactic: Gain.between(house, [aims[tactic] for aims in played]) for tactic in leaders}
    print(f"  {gains[leaders[0]].before:6.1%} {name}, on {len(fresh)} fresh seeds")
    for tactic, gain in sorted(gains.items(), key=lambda pair: -pair[1].after):
        print(f"  {gain.after:6.1%} ({gain.mean:+.1%} ± {gain.margin:.1%}) {tactic.meaning}")
    return any(gain.mean > 0 for gain in gains.values())


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.one_tactic", description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    parser.add_argument("--heat", type=int, default=16, help="seeds before any tactic is dropped")
    parser.add_argument(
        "--orders", type=int, help="add conditions only to this many of the best tactics"
    )
    parser.add_argument("--places", type=int, default=3, help="leaders taken from each race")
    parser.add_argument("--matches", type=int, default=1000, help="fresh seeds for the leaders")
    options = parser.parse_args()
    if beaten := [game.title for game in map(load_game, options.games) if search(game, options)]:
        sys.exit(f"One tactic is ahead of the best house agent in: {', '.join(beaten)}")


if __name__ == "__main__":
    main()
