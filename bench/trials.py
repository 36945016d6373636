"""How often trials err, and how many matches they need, with scripted players that slip.

Pools of pairs are played once, and each trial draws its pairs from them with replacement.
"""

import random
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf
from statistics import fmean, median
from timeit import repeat

from bench.margins import margin_of
from coaching.experiment.judgement import judge
from coaching.experiment.pairs import pair_seed, play_pair
from coaching.experiment.scores import Measure, PairScore
from coaching.experiment.seating import sides
from players.model import Call, CallOutcome
from players.practice import PracticeEngine
from players.turn import Decision, Texts, Turn
from referee.catalog import DEFAULT_GAME_KEYS, GAME_KEYS, load_game
from referee.chance import Chance
from referee.game import Game
from referee.moves import Move, parse

NAME = "Subject"
STRONG = "Vesper"
"""One of the hardest house agents. It is tried against an empty playbook."""
GENEROUS = "Pip"
"""The lowest scorer. The starter playbook is tried against it on points."""
WIN_GAPS = (0.1, 0.2, 0.35)
POINT_GAPS = (0.05, 0.1)
"""As shares of the game's span of points."""
POWER = 0.8
PAIRS_WATCHED = 500
GIVE_UP_AFTER = 5000
DAYS_CALLS = 1000
ONE_CALL = (Call("", CallOutcome.LEGAL, 0),)


class Slipping(PracticeEngine):
    """Like a model, it draws afresh for every call: its hunches, its wording and its slips."""

    def __init__(self, slips: float, dice: random.Random) -> None:
        self.slips, self.dice = slips, dice

    def decide(self, turn: Turn) -> Decision:
        chance = Chance(self.dice.getrandbits(64))
        if self.dice.random() < self.slips:
            raw = chance.pick(turn.ask.legal_moves(), "slip")
        else:
            answer = super().decide(replace(turn, chance=chance)).answer
            assert isinstance(answer, Move)
            raw = answer.as_json()
        # No two messages are alike, so runs share no more replies than a model's would.
        return Decision(
            parse(turn.ask, {**raw, "say": f"{raw.get('say', '')} #{chance.seed}"}), ONE_CALL
        )


@dataclass(frozen=True, slots=True)
class Played:
    """A pair that counted."""

    score: PairScore
    sides: list[tuple[float, float]]
    """Each side's two matches on their own, by the aim."""
    calls: int
    """With those of the dropped pairs just before it."""


Draw = Callable[[], Played]


def pool(game: Game, engine: Slipping, a: str, b: str, size: int) -> list[Played]:
    played: list[Played] = []
    trial_seed, index, calls = engine.dice.getrandbits(64), 0, 0
    while len(played) < size:
        seed = pair_seed(trial_seed, index)
        pair = play_pair(game, engine, seed, Texts(playbook=a), Texts(playbook=b), NAME)
        index, calls = index + 1, calls + len(pair.calls)
        if pair.dropped:
            continue
        ends = [(run.seat, run.position.result) for run in pair.runs if run.moved]
        aims = [game.aim.of(result, seat) for seat, result in ends if result]
        played.append(Played(pair.score, list(zip(aims[::2], aims[1::2], strict=True)), calls))
        calls = 0
    return played


def gap_of(played: Sequence[Played], measure: Measure) -> float:
    return fmean(each.score.lead(measure) for each in played)


def described(played: Sequence[Played], measure: Measure) -> str:
    margin = margin_of([each.score.lead(measure) for each in played])
    return f"{gap_of(played, measure):+.3f} ± {margin:.3f}"


def mirrored(score: PairScore) -> PairScore:
    wins, points, aim = (each and each[::-1] for each in (score.wins, score.points, score.aim))
    return PairScore(wins, points, score.point_span, aim)


@dataclass(frozen=True)
class Simulation:
    trials: int
    dice: random.Random

    def false_verdicts(self, equal: Sequence[Played], measure: Measure) -> str:
        """A finite pool leans a little one way. With each pair's mirror image added, it cannot."""
        scores = [each.score for each in equal]
        as_played, levelled = (
            fmean(
                judge(self.dice.choices(source, k=PAIRS_WATCHED), measure).verdict != "unclear"
                for _ in range(self.trials)
            )
            for source in (scores, [*scores, *map(mirrored, scores)])
        )
        return f"{as_played:.2%} false verdicts, {levelled:.2%} with the pool levelled"

    def diluted(
        self, equal: Sequence[Played], apart: Sequence[Played], measure: Measure, gap: float
    ) -> Draw | None:
        """B plays the weaker playbook in just the share of pairs that makes the gap exact."""
        least, most = gap_of(equal, measure), gap_of(apart, measure)
        share = (gap - least) / (most - least)
        if share > 1:
            return None
        return lambda: self.dice.choice(apart if self.dice.random() < share else equal)

    def lengths(self, draw: Callable[[], PairScore], measure: Measure) -> list[float]:
        """The pairs that each trial took to the right verdict, shortest first."""
        ends = (judge((draw() for _ in range(GIVE_UP_AFTER)), measure) for _ in range(self.trials))
        return sorted(end.pairs if end.verdict == "a" else inf for end in ends)

    def unpaired(self, draw: Draw) -> PairScore:
        """One match of each version, on seeds of their own, for judging by the aim."""
        (a, _), (_, b) = (self.dice.choice(draw().sides) for _ in range(2))
        return PairScore(wins=(a, b), aim=(a, b))

    def paired(self, draw: Draw, measure: Measure) -> tuple[float, str]:
        """The pairs needed for POWER, and a line on what trials cost."""
        costs = []

        def scores(spent: list[int]) -> Iterator[PairScore]:
            for _ in range(GIVE_UP_AFTER):
                played = draw()
                spent.append(played.calls)
                yield played.score

        for _ in range(self.trials):
            spent: list[int] = []
            right = judge(scores(spent), measure).verdict == "a"
            costs.append((len(spent), sum(spent)) if right else (inf, inf))
        pairs, calls = (sorted(column) for column in zip(*costs, strict=True))
        return enough(pairs), (
            f"pairs {median(pairs):.0f} at the median, {enough(pairs):.0f} for {POWER:.0%}; "
            f"calls {median(calls):.0f} and {enough(calls):.0f}; "
            f"{fmean(each <= DAYS_CALLS for each in calls):.0%} within {DAYS_CALLS} calls"
        )


def enough(ascending: Sequence[float]) -> float:
    return ascending[ceil(POWER * len(ascending)) - 1]


def report_win_rate(
    game: Game,
    measure: Measure,
    simulation: Simulation,
    equal: Sequence[Played],
    apart: Sequence[Played],
) -> None:
    print(f"  {measure}: {simulation.false_verdicts(equal, measure)}")
    print(f"    pools' gaps: {described(equal, measure)} and {described(apart, measure)}")
    for gap in WIN_GAPS:
        draw = simulation.diluted(equal, apart, measure, gap)
        if draw is None:
            print(f"    gap {gap:.2f}: out of reach")
            continue
        pairs, cost = simulation.paired(draw, measure)
        print(f"    gap {gap:.2f}: {cost}", flush=True)
        if measure == "aim":
            matches = 2 * len(sides(game.opening(0))) * pairs
            unpaired = 2 * enough(simulation.lengths(partial(simulation.unpaired, draw), measure))
            print(
                f"      matches {matches:.0f}, unpaired {unpaired:.0f}: {unpaired / matches:.2f} ×"
            )


def report_points(
    span: int, simulation: Simulation, equal: Sequence[Played], apart: Sequence[Played]
) -> None:
    print(f"  points: {simulation.false_verdicts(equal, 'points')}")
    print(f"    pools' gaps: {described(equal, 'points')} and {described(apart, 'points')}")
    for gap in (share * span for share in POINT_GAPS):
        draw = simulation.diluted(equal, apart, "points", gap)
        print(
            f"    gap {gap:g}: {simulation.paired(draw, 'points')[1] if draw else 'out of reach'}"
        )


def report(game: Game, size: int, trials: int, slips: float) -> None:
    dice = random.Random(game.key)
    engine, simulation = Slipping(slips, dice), Simulation(trials, dice)

    def pools(better: str, worse: str) -> tuple[list[Played], list[Played]]:
        # The added line changes no move, but keeps the equal versions from sharing replies.
        reworded = f"{better}\nStay calm."
        return pool(game, engine, better, reworded, size), pool(game, engine, better, worse, size)

    equal, apart = pools(game.house_playbooks[STRONG], "")
    print(
        f"{game.title}: {fmean(each.calls for each in equal + apart):.1f} calls a pair, "
        f"estimated at {game.calls_per_pair}"
    )
    report_win_rate(game, "aim", simulation, equal, apart)
    if not game.aim.is_plain:
        report_win_rate(game, "wins", simulation, equal, apart)
    if span := game.point_span:
        report_points(
            span, simulation, *pools(game.starter_playbook, game.house_playbooks[GENEROUS])
        )

    def for_a_page() -> object:
        judgement = judge([each.score for each in equal[:PAIRS_WATCHED]], "aim")
        return judgement.gap_in("aim"), judgement.gap_in("points")

    seconds = min(repeat(for_a_page, number=1))
    print(f"  judging {PAIRS_WATCHED} pairs, with intervals: {seconds * 1000:.1f} ms", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pool", type=int, default=2000, help="pairs in each pool")
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--slips", type=float, default=0.1, help="the share of random moves")
    parser.add_argument("--games", nargs="*", choices=GAME_KEYS, default=DEFAULT_GAME_KEYS)
    arguments = parser.parse_args()
    for game in map(load_game, arguments.games):
        report(game, arguments.pool, arguments.trials, arguments.slips)


if __name__ == "__main__":
    main()
