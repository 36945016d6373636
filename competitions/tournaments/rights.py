"""Exporting and erasing a coach's tournaments and tables. An entry stays, with its results."""

from django.db.models import Q

from accounts.models import Coach
from agents.models import Agent
from competitions.tournaments.entries import drop_absent_from
from competitions.tournaments.models import PrivateTable, Removal, Tournament, TournamentEntry
from competitions.tournaments.rounds import ORGANISER_LEFT, end_early
from referee.bargaining.scenario import Scenario
from referee.catalog import CASE_GAME_KEY
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    entries = (
        TournamentEntry.objects.filter(agent__owner=coach)
        .select_related("tournament")
        .order_by("pk")
    )
    hosted = PrivateTable.objects.filter(Q(host__owner=coach) | Q(host_coach=coach)).order_by("pk")
    joined = PrivateTable.objects.filter(guests__owner=coach).order_by("pk")
    return {
        "tournaments_organised": list(
            coach.organised_tournaments.values("id", "name", "game_key", "status", "created_at")
        ),
        "tournament_entries": [
            {
                "tournament": entry.tournament.name,
                "has_withdrawn": entry.is_out,
                "versions": dict(entry.versions.values_list("text", "number")),
            }
            for entry in entries
        ],
        "tables_hosted": [
            {
                "game": table.game_key,
                "guests": table.guests.count(),
                "removed_guests": table.removals.count(),
                "matches": list(table.matches.values_list("pk", flat=True)),
            }
            for table in hosted
        ],
        "tables_joined": list(joined.values("game_key", "expires_at")),
        "tables_sat_at": list(coach.chairs.values("table__game_key", "name")),
        "tables_removed_from": list(
            Removal.objects.filter(coach=coach).values("table__game_key", "agent__name")
        ),
    }


def forget_agent(agent: Agent) -> None:
    """Withdraw the agent and delete its tables. Their locks come before the agent's own."""
    drop_absent_from(Tournament.objects.filter(entries__agent=agent))
    agent.hosted_tables.all().delete()


def forget(coach: Coach) -> None:
    """Cancel the coach's tournaments that have not started. The rest are paid for, and go on."""
    coach.hosted_tables.all().delete()
    for tournament in coach.organised_tournaments.unfinished().filter(round=0):
        end_early(tournament.pk, ORGANISER_LEFT)
    for tournament in coach.organised_tournaments.filter(game_key=CASE_GAME_KEY):
        if (setup := tournament.setup) and not tournament.game.is_shipped(setup):
            tournament.change(setup=Scenario.from_setup(setup).without_prose().as_setup())
    coach.organised_tournaments.update(organiser=None)
