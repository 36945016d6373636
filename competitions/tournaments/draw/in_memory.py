"""A whole tournament with no database."""

from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.pairing import draw_round
from players.bad_replies import check_some_seat_moved
from players.house import house_texts
from players.table import Table
from players.turn import Engine, Texts
from referee.match_file import MatchFile
from referee.shapes import JsonObject


@dataclass(frozen=True)
class InMemoryTournament:
    design: Design
    engine: Engine
    entrants: Sequence[tuple[str, Texts]]
    """The name and texts of each, by number."""

    def play(self, at_once: int = 1) -> Generator[tuple[Fixture, JsonObject]]:
        """Play every round, yielding each result with its match file. Raises ModelUnavailable."""
        played: list[Fixture] = []
        pool, stopped = ThreadPoolExecutor(at_once), Event()
        play_one = partial(self._play, stopped=stopped)
        try:
            for number in range(1, self.design.last_round + 1):
                for result in pool.map(play_one, draw_round(self.design, number, played)):
                    played.append(result[0])
                    yield result
        finally:
            # Whoever stops early should neither wait nor pay for the matches under way.
            stopped.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def _play(self, fixture: Fixture, stopped: Event) -> tuple[Fixture, JsonObject]:
        game = self.design.game
        seats = {seat: self.entrants[number] for seat, number in fixture.seated.items()}
        house = fixture.house(game, taken=[name for name, _ in seats.values()])
        seats |= {seat: (name, house_texts(game, name)) for seat, name in house.items()}
        names, texts = zip(*(seats[seat] for seat in sorted(seats)), strict=True)
        steps = []
        for step in Table(game, names, texts).play(self.engine, fixture.opening(self.design)):
            if stopped.is_set():
                raise CancelledError
            steps.append(step)
        end, decisions = steps[-1][1], [each for each, _ in steps]
        check_some_seat_moved([c for step in decisions for d in step.values() for c in d.calls])
        result = end.result
        assert result
        aims = tuple(game.aim.of(result, seat) for seat in end.seats)
        answers = [{seat: made.answer for seat, made in step.items()} for step in decisions]
        match_file = MatchFile.of_steps(game, fixture.seed, end.setup, answers).as_json()
        return (
            replace(fixture, aims=aims, points=result.scores or (), steps=len(steps)),
            match_file | {"names": list(names), "round": fixture.round},
        )
