"""The context that a tournament's pages share."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import fmean
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from competitions.tournaments.draw.measures import measure_of
from competitions.tournaments.draw.standings import (
    Standing,
    final_ranks,
    final_tables,
    final_tie_break,
    league_standings,
    totals_of,
)
from competitions.tournaments.draw.words import key_to
from competitions.tournaments.forecast import seconds_left
from competitions.tournaments.models import Tournament, TournamentEntry
from competitions.tournaments.results import Results
from matches.models import Seat
from matches.pace import in_words

PODIUM = 3
OWN_MATCHES_SHOWN = 6


@dataclass(frozen=True)
class Row:
    standing: Standing
    entry: TournamentEntry
    mean: str


@dataclass(frozen=True)
class Side:
    """The entrants who are placed against each other: those of one role, or else everyone."""

    role: str
    rows: list[Row]
    key: str

    @cached_property
    def placed(self) -> list[Row]:
        return [row for row in self.rows if row.standing.played and not row.entry.is_out]

    @property
    def podium(self) -> list[Row]:
        return self.placed[:PODIUM]

    @property
    def sharing(self) -> list[Row]:
        """All who share the podium's last shared place, though it may lack room for them."""
        place = max((r.standing.place for r in self.podium if r.standing.is_shared), default=0)
        return [row for row in self.placed if row.standing.place == place]

    @property
    def overflows(self) -> bool:
        return any(row not in self.podium for row in self.sharing)


def results_or_404(request: HttpRequest, tournament_id: int) -> Results:
    shown = Tournament.objects.open_to(request.user.pk).select_related("club", "organiser__plan")
    return Results(get_object_or_404(shown, pk=tournament_id))


def public_context(results: Results) -> dict[str, Any]:
    """Return the context that anyone who may open the tournament sees."""
    tournament, design = results.tournament, results.design
    sides = _sides(results)
    context: dict[str, Any] = {
        "tournament": tournament,
        "design": design,
        "entries": results.entries,
        "sides": sides,
        "measure": measure_of(design),
        "round_name": design.round_name(tournament.round),
        "played": sum(bool(each.aims) for each in results.fixtures),
        "unplayed": sum(not each.aims for each in results.fixtures),
        "has_points": any(each.points for each in results.fixtures),
        "final": _final(results),
    }
    if tournament.status == Tournament.Status.PLAYING and not tournament.notice:
        due = sum(each.round == tournament.round and not each.aims for each in results.fixtures)
        context["time_left"] = in_words(seconds_left(tournament, design, due))
    if tournament.status == Tournament.Status.FINISHED:
        context["podium"] = [side for side in sides if side.podium]
        context["highlights"] = results.to_discuss
    return context


def _sides(results: Results) -> list[Side]:
    design, measure, sides = results.design, measure_of(results.design), []
    for role, group in groupby(results.standings, lambda each: each.role):
        standings = list(group)
        rows = [
            Row(
                each,
                results.entries[each.number],
                measure.written(each.mean) if each.played else "",
            )
            for each in standings
        ]
        name = "" if role is None else design.role_names[role]
        sides.append(Side(name, rows, key_to(design, standings)))
    return sides


def _final(results: Results) -> list[tuple[str, list[list[dict[str, Any]]]]]:
    """Return each round of the final, with a line for each entrant at each table, best first."""
    design, rounds = results.design, []
    if results.tournament.round <= design.rounds:
        return []
    league = league_standings(design, results.fixtures)
    for number in range(design.rounds + 1, results.tournament.round + 1):
        fixtures = [each for each in results.fixtures if each.round == number]
        totals, is_decided = totals_of(fixtures), all(each.aims for each in fixtures)
        tables = []
        for table in final_tables(league, fixtures):
            ranks = final_ranks(design, table, fixtures)
            lines: list[dict[str, Any]] = [
                {"entry": results.entries[r.number], "total": totals[r.number]} for r in table
            ]
            for n in range(len(table) if is_decided else 0):
                is_ahead = ranks[n] not in ranks[n + 1 :]
                lines[n]["has_won"] = n == 0 and is_ahead
                if is_ahead and table[n + 1 :]:
                    lines[n]["tie_break"] = final_tie_break(table[n], table[n + 1], totals)
            tables.append(lines)
        rounds.append((design.round_name(number), tables))
    return rounds


def entry_context(results: Results, entry: TournamentEntry) -> dict[str, Any]:
    """Return the entry's latest matches, and how each version of its playbook has done."""
    measure = measure_of(results.design)
    own = {each.match_id: each for each in results.fixtures if entry.number in each.seated.values()}
    seats = Seat.objects.filter(agent=entry.agent, match__in=own)
    values = defaultdict(list)
    for match, seat, version in seats.order_by("match").values_list(
        "match", "number", "playbook__number"
    ):
        if own[match].aims:
            values[version].append(measure.of(own[match], seat))
    latest = seats.order_by("-match").select_related("match").prefetch_related("match__seats")
    side = [each for each in results.standings if each.role == entry.seat]
    return {
        "standing": next((each for each in side if each.number == entry.number), None),
        "rivals": len(side),
        "seats": latest[:OWN_MATCHES_SHOWN],
        "by_version": [(n, measure.written(fmean(each)), len(each)) for n, each in values.items()],
    }
