"""What words are worth in Deal, against each house agent on the practice engine."""

from argparse import ArgumentParser
from collections.abc import Sequence

from bench.margins import with_margin
from deal import GAME
from tests.support.house import STONEWALL
from tests.support.talk import (
    BLUFF,
    HAGGLING,
    TALKS,
    WRITTEN_FOR,
    against,
    credits,
    wins_with_a_deal,
    with_gains,
)

# The house and these playbooks were tuned on seeds under 1,000.
FIRST_SEED = 100_000


def figures(name: str, seeds: range) -> dict[str, Sequence[float]]:
    found = {"silence": credits(against(name, HAGGLING, seeds, is_muted=True))}
    for talk, line in TALKS.items():
        found[talk], found[f"{talk}, over muted"] = with_gains(name, f"{HAGGLING} {line}", seeds)
    bluffing, gains = with_gains(name, f"{GAME.starter_playbook}\n{BLUFF}", seeds)
    return found | {
        "starter": credits(against(name, GAME.starter_playbook, seeds)),
        "starter with the bluff": bluffing,
        "the same, over muted": gains,
        "stonewall": credits(against(name, STONEWALL.playbook, seeds)),
        "written for it, wins with a deal": wins_with_a_deal(
            against(name, WRITTEN_FOR[name], seeds)
        ),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.matches)
    for name in GAME.house_playbooks:
        print(f"Against {name} (by the aim, with 95% intervals)")
        for label, values in figures(name, seeds).items():
            print(f"  {label:34} {with_margin(values)}")


if __name__ == "__main__":
    main()
