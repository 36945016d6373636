"""How often standings part identical playbooks, and how often they tell others from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from statistics import fmean

from bench.ratings import mixed_playbooks, rank_correlation
from competitions.tournaments.draw.design import Design, Ranking, System
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.measures import measure_of, measures_for
from competitions.tournaments.draw.pairing import draw_round
from competitions.tournaments.draw.standings import Standing, standings
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Texts
from referee.catalog import load_game

FIELD = 30
ROUND_ROBINS_FOR_THE_TRUTH = 8
BANDS = ((1, 2), (2, 99))
"""True distances from the copies, in the margins that the standings show."""
NAMED = {
    "deal": {
        "stonewaller": "Open by asking for everything. Never lower my demand.\n"
        "Never accept a deal worth less than 9 to me.",
        "good for both": "Tell them honestly what I value. Ask which item they want most.\n"
        "Give them the items that are worthless to me. Look for a deal that is good for both.",
        "turtles": "I like turtles.",
    },
    "case": {
        "stonewaller": "Open at 100% of my best deal.\nNever go below 90% of my best deal.",
        "good for both": "Tell them my priorities.\nAsk about their priorities.\n"
        "Look for a deal that is good for both of us.\nNever accept less than my walk-away.",
        "turtles": "I like turtles.",
    },
}


@dataclass(frozen=True)
class Event:
    design: Design
    fixtures: list[Fixture]
    order: list[int]
    """Each entrant's index among its side's playbooks."""

    def sides(self, ranking: Ranking) -> list[list[Standing]]:
        """Return each side's rows, in the order of the playbooks."""
        rows = standings(replace(self.design, ranking=ranking), self.fixtures, ())
        rows.sort(key=lambda row: self.order[row.number])
        return [[row for row in rows if row.number in side] for side in self.design.sides]


def report(case: str, has_roles: bool, system: System, copies: int, seeds: range) -> None:
    """Play Deal or a shipped case, with that many copies of the starter playbook on each side."""
    game = load_game("case" if case else "deal")
    size, named = FIELD // (1 + has_roles), NAMED[game.key]
    others = [each.playbook for each in mixed_playbooks(game, size, Random(1))]
    playbooks = [*[game.starter_playbook] * copies, *named.values(), *others][:size]
    usual = Design(
        game,
        system,
        FIELD,
        0,
        setup=game.format_named(case).setup,
        roles=[0] * size + [1] * size if has_roles else [],
    )
    events = [_play(replace(usual, seed=seed), playbooks) for seed in seeds]
    long = [
        _play(replace(usual, system=System.ROUND_ROBIN, seed=-1 - n), playbooks)
        for n in range(ROUND_ROBINS_FOR_THE_TRUTH)
    ]
    print(f"{case or 'Deal'}, {system}, {usual.rounds} rounds, {len(seeds)} tournaments")
    for ranking in measures_for(game, keeps_role=has_roles):
        truths = [
            [fmean(row.mean for row in rows) for rows in zip(*side, strict=True)]
            for side in zip(*(each.sides(ranking) for each in long), strict=True)
        ]
        tables = [each.sides(ranking) for each in events]
        apart = fmean(any(len({r.place for r in s[:copies]}) > 1 for s in t) for t in tables)
        sides = [pair for table in tables for pair in zip(table, truths, strict=True)]
        places = fmean(len({row.place for row in side}) for side, _ in sides)
        print(f"  {ranking}: copies apart in {apart:.0%}, with {places:.1f} different places")
        _report_others(replace(usual, ranking=ranking), sides, copies)
        for n, name in enumerate(named, copies):
            line = fmean(1 + sum(r.figure > side[n].figure for r in side) for side, _ in sides)
            print(f"    {name} is listed {line:.0f} of {size}")


def _report_others(
    design: Design, sides: Sequence[tuple[list[Standing], list[float]]], copies: int
) -> None:
    margin = fmean(side[0].margin for side, _ in sides)
    told = defaultdict(list)
    for side, true in sides:
        places = [row.place for row in side[:copies]]
        for n, (low, high) in product(range(copies, len(side)), BANDS):
            distance = (true[n] - fmean(true[:copies])) / margin
            if low <= abs(distance) < high:
                shown = (side[n].place < min(places)) - (side[n].place > max(places))
                told[low].append(shown if distance > 0 else -shown)
    print(f"    the margin is {measure_of(design).written(margin)}")
    for low, found in sorted(told.items()):
        right, wrong = found.count(1) / len(found), found.count(-1)
        print(f"    from {low} margins off: told in {right:.0%} of {len(found)}, {wrong} wrongly")
    for name in ("figure", "mean"):
        agreement = fmean(
            rank_correlation([getattr(row, name) for row in side[copies - 1 :]], true[copies - 1 :])
            for side, true in sides
        )
        print(f"    the order by {name} agrees with the truth by {agreement:.2f}", flush=True)


def _play(design: Design, playbooks: Sequence[str]) -> Event:
    """Play with new luck in each match, as a model has. A round's bots would share theirs."""
    game, engine = design.game, PracticeEngine()
    order = [n for side in design.sides for n in design.chance.shuffled(range(len(side)), "order")]
    played: list[Fixture] = []
    for number in range(1, design.rounds + 1):
        for fixture in draw_round(design, number, played):
            same_setup = replace(design.game_format, setup=fixture.opening(design).setup)
            opening = game.opening(
                design.chance.draw(number, *fixture.seated.values()), same_setup, (0, 1)
            )
            texts = [Texts(playbook=playbooks[order[n]]) for n in fixture.seated.values()]
            *_, (_, end) = Table(game, ["A", "B"], texts).play(engine, opening)
            assert end.result
            aims = tuple(game.aim.of(end.result, seat) for seat in end.seats)
            played.append(replace(fixture, aims=aims, points=end.result.scores or ()))
    return Event(design, played, order)
