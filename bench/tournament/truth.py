"""Standings against true strength, which is each playbook's mean aim over far more matches."""

from random import Random

from bench.ratings import mixed_playbooks, rank_correlation, spread
from competitions.tournaments.draw.design import Design, System
from competitions.tournaments.draw.in_memory import InMemoryTournament
from competitions.tournaments.draw.standings import Standing, standings
from players.practice import PracticeEngine
from referee.catalog import load_game

EVENTS = 5
ROUND_ROBINS_FOR_THE_TRUTH = 20
TABLE_ROUNDS_FOR_THE_TRUTH = 200


def report(game_key: str, count: int) -> None:
    game = load_game(game_key)
    entrants = [
        (f"Agent {n}", each) for n, each in enumerate(mixed_playbooks(game, count, Random(1)))
    ]

    def play(system: System, seed: int, rounds: int | None = None) -> list[Standing]:
        design = Design(game, system, count, seed, rounds)
        played = [each for each, _ in InMemoryTournament(design, PracticeEngine(), entrants).play()]
        return sorted(standings(design, played, ()), key=lambda row: row.number)

    designs: list[tuple[System, int | None]]
    if game.seat_count() == 2:
        long = [play(System.ROUND_ROBIN, -n) for n in range(1, ROUND_ROBINS_FOR_THE_TRUTH + 1)]
        designs = [(System.ROUND_ROBIN, None), (System.SWISS, None)]
    else:
        long = [play(System.TABLES, -n, 10) for n in range(1, TABLE_ROUNDS_FOR_THE_TRUTH // 10 + 1)]
        designs = [(System.TABLES, None), (System.TABLES, 20)]
    true, *halves = (
        [sum(event[number].score for event in events) for number in range(count)]
        for events in (long, long[::2], long[1::2])
    )
    each = sum(event[0].played for event in long)
    print(f"{game.title}: true means from {min(true) / each:.0%} to {max(true) / each:.0%}")
    print(f"  over {each} matches each, whose halves agree by {rank_correlation(*halves):.3f}")
    for system, rounds in designs:
        events = [play(system, seed, rounds) for seed in range(EVENTS)]
        found = [rank_correlation([row.figure for row in event], true) for event in events]
        print(f"  {system}, {events[0][0].played} matches each: {spread(found)}", flush=True)
