"""Find the stock lines that help most playbooks most, and write each game's bot/favourites.txt.

A review tries these first. Run it after a change to the bots, the house or the stock lines.
"""

from argparse import ArgumentParser
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count, islice
from math import sqrt
from pathlib import Path
from statistics import fmean, pstdev

from coaching.line_search.bots import Bot, BotRunner
from coaching.line_search.changes import as_played, changes_to
from coaching.line_search.deck import Seed
from coaching.line_search.stock import FAVOURITES_FILE, stock_lines
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.chance import Chance
from referee.game import Game

HEATS = ((1, 32), (2, 20), (5, 12), (8, 12))
"""For each heat, its seeds as a multiple of `--seeds`, and the lines that go on."""
FOR_A_ROLE = 3
"""A line for some roles only is dealt this many times the seeds, since it sits most of them out."""
PLAYBOOKS = 48


def playbooks(game: Game) -> list[Texts]:
    """Return the starter, a blank and the house's playbooks, each with up to three lines more."""
    bases = [*[game.starter_playbook] * 6, "", "", *game.house_playbooks.values()]
    luck, lines = Chance(0), list(stock_lines(game))
    extras = ("\n".join(luck.shuffled(lines, n)[: luck.below(4, n)]) for n in range(PLAYBOOKS))
    return [
        Texts(playbook=f"{bases[n % len(bases)]}\n\n---\n{more}") for n, more in enumerate(extras)
    ]


@dataclass
class Tally:
    """What a line has gained on each seed, among the playbooks that could take it."""

    leads: list[float] = field(default_factory=list)
    played: int = 0
    """The rest dealt a role that it cannot affect."""

    @property
    def gain(self) -> float:
        return fmean(self.leads)

    @property
    def hope(self) -> float:
        return self.gain + pstdev(self.leads) / sqrt(len(self.leads))

    @property
    def promise(self) -> float:
        """Its gain, over the seeds that must be played before that gain is clear."""
        squares = sum(lead**2 for lead in self.leads)
        return self.gain * sum(self.leads) ** 2 / (1 + squares) / self.played


def ranked(game: Game, seeds: int) -> dict[str, Tally]:
    """Race the lines, with another playbook on each seed. Return those that helped."""
    stock = reversed(stock_lines(game).items())
    running = sorted({as_played(game, tactics.values()): line for line, tactics in stock}.values())
    pool, runner, luck = playbooks(game), BotRunner(game), Chance(0).branch("favourites")
    tallies: dict[str, Tally] = defaultdict(Tally)
    indexes, roles = count(), list(map(game.vocabulary.role_flags, game.roles))
    for multiple, survivors in HEATS:
        for dealt, index in enumerate(islice(indexes, FOR_A_ROLE * multiple * seeds)):
            texts, seed = pool[index % len(pool)], Seed(runner, game.opening(luck.draw(index)))
            own = Bot.of(game, texts)
            for change in changes_to(game, texts, running):
                if dealt >= multiple * seeds and all(map(change.may_matter, roles)):
                    continue
                tally, matters = tallies[change.line], any(map(change.may_matter, seed.roles))
                lead = seed.aim(Bot(change.tactics, own.voice)) - seed.aim(own) if matters else 0
                tally.leads.append(lead)
                tally.played += matters
        running = [line for line in running if tallies[line].played]
        running = sorted(running, key=lambda line: -tallies[line].hope)[:survivors]
    running.sort(key=lambda line: -tallies[line].promise)
    return {line: tallies[line] for line in running if tallies[line].gain > 0}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    parser.add_argument("--seeds", type=int, default=50, help="in the first heat")
    options = parser.parse_args()
    for game in map(load_game, options.games):
        best = ranked(game, options.seeds)
        print(game.title, *(f"  {own.gain:+.1%} {line}" for line, own in best.items()), sep="\n")
        Path(game.key, FAVOURITES_FILE).write_text("".join(f"{line}\n" for line in best), "utf-8")


if __name__ == "__main__":
    main()
