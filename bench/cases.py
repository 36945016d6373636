"""Which styles of negotiating pay in the shipped cases, against the house on the practice engine.

Matches against one house agent are much alike, so each standard error is over the house agents.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import fmean, stdev

from case import GAME
from case.shipped import SHIPPED
from players.house import house_texts
from players.turn import Texts
from referee.bargaining.scenario import SEATS
from tests.support.styles import STYLES, shares

GAPS = (
    ("trades", "splits"),
    ("trades", "splits at once"),
    ("concedes slowly", "stonewalls"),
    ("concedes slowly", "never concedes"),
    ("concedes slowly", "accepts anything"),
    ("concedes slowly", "trades, never concedes"),
    ("good for both", "no tactic"),
    ("talks", "never talks"),
)


def row(label: str, by_seat: Sequence[Sequence[float]]) -> str:
    cells = (f"{fmean(each):7.1%} ± {stdev(each) / len(each) ** 0.5:5.1%}" for each in by_seat)
    return f"  {label:44}{'  '.join(cells)}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10, help="for each role and house agent")
    parser.add_argument("--house", action="store_true", help="also play each house agent")
    options = parser.parse_args()
    entrants = {style: Texts(playbook=playbook) for style, playbook in STYLES.items()}
    if options.house:
        entrants |= {name: house_texts(GAME, name) for name in GAME.house_playbooks}
    for setup in SHIPPED.values():
        roles = " and as ".join(role["name"] for role in setup["roles"])
        print(f"{setup['title']}: the mean share and its standard error, as {roles}")
        found = {}
        for label, texts in entrants.items():
            found[label] = [shares(texts, setup, seat, options.matches) for seat in SEATS]
            print(row(label, found[label]))
        for one, other in GAPS:
            pairs = (zip(found[one][seat], found[other][seat], strict=True) for seat in SEATS)
            print(row(f"{one} less {other}", [[a - b for a, b in each] for each in pairs]))


if __name__ == "__main__":
    main()
