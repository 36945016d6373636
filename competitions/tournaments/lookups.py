"""The tournament or the table that a match or an agent is part of."""

from collections.abc import Sequence

from django.db.models import F, Q

from agents.models import Agent
from competitions.tournaments.models import PrivateTable, Tournament
from competitions.tournaments.private_tables import live_tables
from matches.access import MatchAccess
from matches.models import Match


def event_of(access: MatchAccess) -> Tournament | PrivateTable | None:
    """Return the match's tournament or private table, if the reader may see it.

    A table's link seats whoever has it, so only those who are still seated are shown it.
    """
    match, own = access.match, access.own_seat
    if match.kind == Match.Kind.TOURNAMENT:
        return (
            Tournament.objects.open_to(access.visitor.coach_id).filter(matches__match=match).first()
        )
    if match.kind == Match.Kind.TABLE and own:
        seated = Q(host=own.agent_id) | Q(guests=own.agent_id)
        return live_tables().filter(seated, matches=match).first()
    if own and own.coach_id:
        return live_tables().filter(chairs__coach=own.coach_id, matches=match).first()
    return None


def tournaments_of(agent: Agent) -> Sequence[Tournament]:
    """Return the unfinished tournaments that the agent is in, or `must_enter_again`."""
    shown = Tournament.objects.open_to(agent.owner_id).unfinished().filter(has_fixed_entries=False)
    is_in = Q(entries__is_out=False) | Q(entries__must_enter_again=True)
    entered = shown.filter(is_in, entries__agent=agent)
    return list(entered.annotate(must_enter_again=F("entries__must_enter_again")))
