"""Hiding a stored match's messages and renaming its seats. `Redactions` applies both on reading."""

from django.db import transaction
from django.db.models import F, QuerySet

from agents.models import Agent
from matches.mentions import name_hash
from matches.models import Match, Seat
from matches.start import enqueue_match


@transaction.atomic
def rename_in_matches(agent: Agent, name: str) -> None:
    """Put `name` in each of the agent's seats, and wherever those matches mention it."""
    revise_all(Match.objects.filter(seats__agent=agent))
    agent.seats.update(name=name, former_names=sorted(names_of(agent) - {name_hash(name)}))


@transaction.atomic
def rename_person(seat: Seat, name: str) -> None:
    """Replace a person's name in every match that they played under it."""
    seats = Seat.objects.filter(coach=seat.coach_id or 0, name=seat.name)
    revise_all(Match.objects.filter(seats__in=seats))
    seats.update(name=name, former_names=sorted({name_hash(seat.name), *seat.former_names}))


def names_of(agent: Agent) -> set[str]:
    """Return the hashes of all the agent's names, since a persona may still use an old one."""
    rows = agent.seats.order_by().values_list("name", "former_names").distinct()
    played = (hashed for name, former in rows for hashed in (name_hash(name), *former))
    return {name_hash(agent.name), *played}


@transaction.atomic
def hide_message(match: Match, step: int, seat: int, *, hidden: bool = True) -> None:
    """Hide one message, or show it again if `hidden` is false."""
    revise(match)
    row = Seat.objects.filter(match=match, number=seat)
    steps = set(row.get().hidden_steps)
    row.update(hidden_steps=sorted(steps | {step} if hidden else steps - {step}))


def revise(match: Match) -> None:
    revise_all(Match.objects.filter(pk=match.pk))


def revise_all(matches: QuerySet[Match]) -> None:
    """Lock the matches, and make their open pages and workers read them again on commit."""
    rows = Match.objects.filter(pk__in=matches.values("pk"))
    locked = list(rows.select_for_update(no_key=True).order_by("pk").only("status", "lane"))
    rows.update(revision=F("revision") + 1, lease_token=None, runs_of_step=0)
    for match in locked:
        if match.is_running:
            enqueue_match(match)
