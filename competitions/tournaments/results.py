"""A stored tournament as the draw knows it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Q

from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.lessons import Highlight, highlights
from competitions.tournaments.draw.standings import Standing, standings
from competitions.tournaments.models import Tournament, TournamentEntry
from matches.models import Seat
from referee.rules import Outcome


class Results:
    """A tournament's entries, fixtures and standings, each read once in a few queries."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entries(self) -> list[TournamentEntry]:
        """The entries. Once the tournament has started, an entry's index is its number."""
        entries = self.tournament.entries.select_related("agent__owner")
        return list(entries.filter(is_out=False) if self.tournament.is_open else entries)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def out(self) -> set[int]:
        return {number for number, entry in enumerate(self.entries) if entry.is_out}

    @cached_property
    def design(self) -> Design:
        return self.tournament.design(len(self.entries), [entry.seat for entry in self.entries])

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """The fixtures, up to the round that the tournament was in when it was read."""
        tournament = self.tournament
        if not tournament.round:
            return []
        earlier = _earlier_rounds(tournament, tournament.created_at, tournament.round)
        return [*earlier, *_read(tournament, Q(round=tournament.round))]

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.design, self.fixtures, self.out) if self.tournament.round else []

    @cached_property
    def to_discuss(self) -> list[Highlight]:
        """A few matches that are worth discussing, once the tournament has finished."""
        is_finished = self.tournament.status == Tournament.Status.FINISHED
        if not is_finished:
            return []
        has_winner = self.tournament.game.has_winner
        return highlights(self.standings, self.fixtures, self.names, has_winner=has_winner)

    def must_enter_again(self, coach_id: int | None) -> bool:
        """Whether the game was changed after this coach entered."""
        dropped = self.tournament.entries.filter(must_enter_again=True, agent__owner=coach_id or 0)
        return self.tournament.is_open and dropped.exists()

    def entry_of(self, coach_id: int | None) -> TournamentEntry | None:
        return next((e for e in self.entries if e.agent and e.agent.belongs_to(coach_id)), None)


@lru_cache(maxsize=8)
def _earlier_rounds(tournament: Tournament, created_at: datetime, number: int) -> Sequence[Fixture]:
    """Return the fixtures of past rounds, cached. `created_at` tells a reused id apart."""
    return _read(tournament, Q(round__lt=number))


def _read(tournament: Tournament, rounds: Q) -> list[Fixture]:
    matches, aim = tournament.matches.filter(rounds), tournament.game.aim
    aims: dict[int, list[float]] = defaultdict(list)
    points: dict[int, list[int]] = defaultdict(list)
    seats = Seat.objects.finished().filter(match__in=matches.values("match"))
    for match, outcome, score, agreed, share in seats.values_list(
        "match", "outcome", "score", "match__agreed", "share"
    ):
        aims[match].append(aim.of_outcome(Outcome(outcome), agreed, share))
        points[match] += [] if score is None else [score]
    rows = matches.values_list("round", "table", "match__seed", "entrants", "match__step", "match")
    return [
        Fixture(
            number,
            table,
            int(seed),
            tuple(entrants),
            tuple(aims[match]),
            tuple(points[match]),
            step - 1,
            match,
        )
        for number, table, seed, entrants, step, match in rows
    ]
