"""What one review costs on the practice bots, and how much its suggested line helps.

Each run is a coach who plays a match, opens its review, and takes the line. The playbook that the
coach ends with then plays fresh seeds.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from statistics import fmean

from bench.figures import Figure, report
from coaching.experiment.gain import NAME, Gain, aims
from coaching.experiment.seating import seated
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.chance import Chance
from referee.game import Game
from referee.position import Position

# `bench.beside` also runs this on the release, whose review evaluated each move as well.
IS_RELEASE = find_spec("coaching.line_search") is None
PACKAGE = "coaching.evaluation" if IS_RELEASE else "coaching.line_search"
lines, race = (import_module(f"{PACKAGE}.{name}") for name in ("lines", "race"))

PLAYBOOKS = ("blank", "starter", "rash", "careful")
RASH = {
    "deal": "Open by asking for 6 points. Concede 3 points each turn. Never walk away.",
    "mole": "Vote for a random player. Tell everyone my role. Go against the crowd.",
    "mafia": "Vote for a random player. Tell everyone my role. Go against the crowd.",
    "murder": "Vote for a random player. Tell everyone my role. Go against the crowd.",
    "trust": "Betray after round 2. Never forgive. Skip every vote.",
    "case": "Open at 50% of my best deal. Concede quickly. Split each issue down the middle.",
}
CAREFUL = {
    "deal": "Open by asking for everything. Concede 1 point each turn. "
    "Never accept a deal worth less than 6 to me. Turn down a deal when I think I am behind.",
    "mole": "Never skip a vote. Suspect the quietest player. Lie low on day 1. "
    "Suspect anyone who voted out a crew member.",
    "mafia": "Never skip a vote. Believe whoever claims to be the detective. "
    "As the detective, announce any mafia I find. As the doctor, protect myself whenever I can.",
    "murder": "Never skip a vote. Never pass. As the detective, investigate on my first turn. "
    "As the detective, announce any murderer I find.",
    "trust": "Cooperate in the first 6 rounds. Attack after round 9. Never lie. "
    "Vote for my strongest rival.",
    "case": "Open at 85% of my best deal. Concede 8% each turn. Look for trades. "
    "Never go below 20% of my best deal.",
}


@dataclass(frozen=True)
class Run:
    seconds: list[float]
    """The CPU time of each review."""
    taken: list[str]
    gain: Gain | None
    """None if no line was suggested."""


def playbook_named(game: Game, name: str) -> str:
    written = ("", game.starter_playbook, RASH[game.key], CAREFUL[game.key])
    return written[PLAYBOOKS.index(name)]


def reviewed(table: Table, positions: list[Position], answers: list[object], luck: Chance) -> str:
    """Do the bots' work for a review of the first seat's match, and return its line, or ""."""
    game, names, texts = table.game, table.names, table.texts[0]
    if IS_RELEASE:
        steps = list(zip(positions, [*answers, {}], strict=True))
        import_module(f"{PACKAGE}.judging").evaluate(game, steps, 0, names, texts)
        winner = race.best_line(game, texts, luck)
    else:
        first = lines.lines_bearing_on(game, positions[-1].events, 0, names)
        *_, last = race.search(game, texts, luck, first)
        winner = last.winner
    return winner.line if winner else ""


def coached(game: Game, start: Texts, luck: Chance, options: Namespace) -> Run:
    """Once a search finds nothing, every later review of that playbook has the same answer."""
    texts, seconds, taken = start, [], []
    for review in range(options.reviews):
        opening = game.opening(luck.draw("match", review))
        table = seated(game, opening, 0, NAME, texts)
        played = list(table.play(PracticeEngine(), opening))
        positions = [opening, *(after for _, after in played)]
        answers: list[object] = [{s: d.answer for s, d in made.items()} for made, _ in played]
        began = time.process_time()
        line = reviewed(table, positions, answers, luck.branch(review))
        seconds.append(time.process_time() - began)
        if not line:
            break
        texts = lines.edit_for(game, texts, line).texts
        taken.append(line)
    if not taken:
        return Run(seconds, taken, None)
    before, after = (_aims(game, each, options.matches) for each in (start, texts))
    return Run(seconds, taken, Gain.between(before, after))


@cache
def _aims(game: Game, texts: Texts, matches: int) -> list[float]:
    return aims(game, texts, range(matches))


def figures(game: Game, options: Namespace) -> Iterator[Figure]:
    runs = []
    for name in options.playbooks:
        start = Texts(playbook=playbook_named(game, name))
        for number in range(options.runs):
            runs.append(run := coached(game, start, Chance(number).branch(name), options))
            result = f"{run.gain.before:.1%} to {run.gain.after:.1%}" if run.gain else "no line"
            print(f"    {name}, {sum(run.seconds):.1f} s, {result}", *run.taken, flush=True)
    seconds = [each for run in runs for each in run.seconds]
    gains = [run.gain.mean if run.gain else 0 for run in runs]
    yield Figure(f"{game.title}: CPU of one review", fmean(seconds), "s", most_share=0.25)
    yield Figure(f"{game.title}: CPU of the longest review", max(seconds), "s")
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    yield Figure(f"{game.title}: runs that ended better", better, f"of {len(runs)}")
    yield Figure(f"{game.title}: runs that ended worse", worse, f"of {len(runs)}")
    yield Figure(f"{game.title}: mean gain of a run", 100 * fmean(gains), "points")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAME_KEYS, default=GAME_KEYS)
    parser.add_argument("--playbooks", nargs="+", choices=PLAYBOOKS, default=PLAYBOOKS)
    parser.add_argument("--runs", type=int, default=1, help="from each playbook")
    parser.add_argument("--reviews", type=int, default=1, help="the most in one run")
    parser.add_argument("--matches", type=int, default=300, help="fresh seeds at the end")
    options = parser.parse_args()
    games = map(load_game, options.games)
    return bool(report(figure for game in games for figure in figures(game, options)))


if __name__ == "__main__":
    sys.exit(main())
