"""The context that a tournament's pages share."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from competitions.tournaments.draw.standings import (
    Standing,
    final_tables,
    final_tie_break,
    league_standings,
    totals_of,
)
from competitions.tournaments.models import Tournament, TournamentEntry
from competitions.tournaments.results import Results
from matches.models import Seat

PODIUM = 3
OWN_MATCHES_SHOWN = 6


@dataclass(frozen=True)
class Row:
    standing: Standing
    entry: TournamentEntry


def results_or_404(request: HttpRequest, tournament_id: int) -> Results:
    shown = Tournament.objects.open_to(request.user.pk).select_related("club", "organiser__plan")
    return Results(get_object_or_404(shown, pk=tournament_id))


def public_context(results: Results) -> dict[str, Any]:
    """Return the context that anyone who may open the tournament sees."""
    tournament, design = results.tournament, results.design
    rows = [Row(each, results.entries[each.number]) for each in results.standings]
    context: dict[str, Any] = {
        "tournament": tournament,
        "design": design,
        "entries": results.entries,
        "rows": rows,
        "round_name": design.round_name(tournament.round),
        "played": sum(bool(each.aims) for each in results.fixtures),
        "unplayed": sum(not each.aims for each in results.fixtures),
        "has_points": any(each.points for each in results.fixtures),
        "final": _final(results),
    }
    if tournament.status == Tournament.Status.FINISHED:
        context["podium"] = [row for row in rows if row.standing.played and not row.entry.is_out][
            :PODIUM
        ]
        context["highlights"] = results.to_discuss
    return context


def _final(results: Results) -> list[tuple[str, list[list[dict[str, Any]]]]]:
    """Return each round of the final, with a line for each entrant at each table, best first."""
    design, rounds = results.design, []
    if results.tournament.round <= design.rounds:
        return []
    league = league_standings(design, results.fixtures)
    for number in range(design.rounds + 1, results.tournament.round + 1):
        fixtures = [each for each in results.fixtures if each.round == number]
        totals, is_decided = totals_of(fixtures), all(each.aims for each in fixtures)
        tables = [
            [
                {
                    "entry": results.entries[row.number],
                    "total": totals[row.number],
                    "has_won": is_decided and row is table[0],
                    "tie_break": final_tie_break(row, below, totals)
                    if is_decided and below
                    else "",
                }
                for row, below in zip_longest(table, table[1:])
            ]
            for table in final_tables(league, fixtures)
        ]
        rounds.append((design.round_name(number), tables))
    return rounds


def entry_context(results: Results, entry: TournamentEntry) -> dict[str, Any]:
    """Return the entry's latest matches, and how each version of its playbook has done."""
    own = {
        each.match_id: each.aims[each.entrants.index(entry.number)] if each.aims else None
        for each in results.fixtures
        if entry.number in each.seated.values()
    }
    seats = Seat.objects.filter(agent=entry.agent, match__in=own)
    aims = defaultdict(list)
    for match_id, version in seats.order_by("match").values_list("match", "playbook__number"):
        if (aim := own[match_id]) is not None:
            aims[version].append(aim)
    latest = seats.order_by("-match").select_related("match").prefetch_related("match__seats")
    return {
        "seats": latest[:OWN_MATCHES_SHOWN],
        "by_version": [(number, sum(each), len(each)) for number, each in aims.items()],
    }
