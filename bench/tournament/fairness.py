"""How often standings part identical playbooks, and how often they tell others from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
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
COPIES = 17
NAMED = {
    "deal": {
        "stonewaller": "Open by asking for everything. Never lower my demand.\n"
        "Never accept a deal worth less than 9 to me.",
        "good for both": "Tell them honestly what I value. Ask which item they want most.\n"
        "Give them the items that are worthless to me. Look for a deal that is good for both.",
        "turtles": "I like turtles.",
        "accepts anything": "Accept any offer.",
    },
    "case": {
        "stonewaller": "Open at 100% of my best deal.\nNever go below 90% of my best deal.",
        "good for both": "Tell them my priorities.\nAsk about their priorities.\n"
        "Look for a deal that is good for both of us.\nNever accept less than my walk-away.",
        "turtles": "I like turtles.",
        "accepts anything": "Accept any offer.",
    },
}
BANDS = ((0.5, 1), (1, 2), (2, 99))
"""True distances from the copies, in the margins that the standings show."""


def report(case: str, has_roles: bool, system: System, seeds: range, own_luck: bool) -> None:
    """Play the starter playbook's copies among others, or in each role if there are roles."""
    game = load_game("case" if case else "deal")
    setup = game.format_named(case).setup if case else None
    size, copies = (FIELD // 2, COPIES // 2) if has_roles else (FIELD, COPIES)
    named = NAMED[game.key]
    others = [each.playbook for each in mixed_playbooks(game, size, Random(1))]
    playbooks = [*[game.starter_playbook] * copies, *named.values(), *others][:size]
    roles = [0] * size + [1] * size if has_roles else []
    usual = Design(game, system, FIELD, 0, setup=setup, roles=roles)
    designs = [replace(usual, seed=seed) for seed in seeds]
    events = [(d, *_play(d, playbooks, own_luck)) for d in designs]
    everyone = [replace(usual, system=System.ROUND_ROBIN, seed=-n) for n in range(1, 11)]
    long = [(d, *_play(d, playbooks, own_luck)) for d in everyone]
    print(f"{case or 'Deal'}, {system}, {usual.rounds} rounds, {len(seeds)} tournaments")

    for ranking in measures_for(game, keeps_role=has_roles):
        truths = [_sides(each, ranking, size) for each in long]
        true = [
            [fmean(event[side][n].mean for event in truths) for n in range(size)]
            for side in range(len(usual.sides))
        ]
        tables = [_sides(each, ranking, size) for each in events]
        apart = fmean(any(len({r.place for r in s[:copies]}) > 1 for s in t) for t in tables)
        places = fmean(len({row.place for row in side}) for t in tables for side in t)
        print(f"  {ranking}: copies apart in {apart:.0%}; {places:.1f} different places")
        pairs = [pair for table in tables for pair in zip(table, true, strict=True)]
        _report_power(replace(usual, ranking=ranking), pairs, copies)
        for n, name in enumerate(named, copies):
            order = fmean(1 + sum(r.figure > side[n].figure for r in side) for side, _ in pairs)
            told = fmean(_told(side, n, copies) for side, _ in pairs)
            print(f"    {name}: row {order:.1f} of {size}; above less below the copies {told:.0%}")


def _report_power(
    design: Design, pairs: Sequence[tuple[list[Standing], list[float]]], copies: int
) -> None:
    margin = fmean(side[0].margin for side, _ in pairs)
    told, wrong = defaultdict(list), []
    for side, true in pairs:
        for n, (low, high) in product(range(copies, len(side)), BANDS):
            distance = (true[n] - fmean(true[:copies])) / margin
            if low <= abs(distance) < high:
                told[low].append(_told(side, n, copies) * distance > 0)
                wrong.append(_told(side, n, copies) * distance < 0)
    bands = ", ".join(
        f"from {low}: {fmean(told[low]):.0%} of {len(told[low])}" for low in sorted(told)
    )
    print(f"    margin {measure_of(design).written(margin)}; told {bands}; wrong way {sum(wrong)}")
    for name in ("figure", "mean"):
        found = (
            rank_correlation([getattr(row, name) for row in side[copies - 1 :]], true[copies - 1 :])
            for side, true in pairs
        )
        print(f"    {name} agrees with the truth by {fmean(found):.2f}")


def _told(side: Sequence[Standing], number: int, copies: int) -> int:
    """Return 1 if that entrant is placed above every copy, -1 if below them all, or else 0."""
    places = [row.place for row in side[:copies]]
    return (side[number].place < min(places)) - (side[number].place > max(places))


def _sides(
    event: tuple[Design, list[Fixture], list[int]], ranking: Ranking, size: int
) -> list[list[Standing]]:
    """Return each role's rows, in the order of the playbooks."""
    design, fixtures, order = event
    rows = standings(replace(design, ranking=ranking), fixtures, ())
    rows.sort(key=lambda row: order[row.number])
    return [rows[start : start + size] for start in range(0, FIELD, size)]


def _play(
    design: Design, playbooks: Sequence[str], own_luck: bool
) -> tuple[list[Fixture], list[int]]:
    """Return the results, and each entrant's index among the playbooks.

    The bots of one round share their luck. With `own_luck` each match has its own, as on a model.
    """
    game, engine = design.game, PracticeEngine()
    order = [n for side in design.sides for n in design.chance.shuffled(side, "numbers")]
    played: list[Fixture] = []
    for number in range(1, design.rounds + 1):
        for fixture in draw_round(design, number, played):
            setup = fixture.opening(design).setup
            seed = design.chance.draw(number, *fixture.entrants) if own_luck else fixture.seed
            opening = game.opening(seed, replace(design.game_format, setup=setup), (0, 1))
            texts = [
                Texts(playbook=playbooks[order[n] % len(playbooks)])
                for n in fixture.seated.values()
            ]
            *_, (_, end) = Table(game, ["A", "B"], texts).play(engine, opening)
            assert end.result
            aims = tuple(game.aim.of(end.result, seat) for seat in end.seats)
            played.append(replace(fixture, aims=aims, points=end.result.scores or ()))
    return played, order
