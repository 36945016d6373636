"""What staff can do about a flag."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Coach
from agents.locks import lock_agents
from agents.models import Agent
from agents.roster import has_placeholder_name, is_placeholder, placeholder_name, save_with_name
from billing.tasks import sync_due_customers
from competitions.tournaments.models import Chair
from matches.enqueue import enqueue_on_commit
from matches.flag_excerpts import persona_of, seat_of
from matches.models import Match, Seat
from matches.redacting import hide_message, rename_in_matches, rename_person, revise_all
from moderation.models import Flag
from playbooks.models import Version

Outcome = Flag.Outcome
UNDONE_BY_ALLOW = (Outcome.HIDDEN, Outcome.UPHELD, Outcome.RENAMED)


class CannotDo(Exception):
    """The action does not apply to this flag. The message tells staff why."""


@transaction.atomic
def decide(flag: Flag, outcome: Outcome) -> None:
    """Act on a flag, close other reports of the same thing, and tell the coach. Raises CannotDo."""
    ACTIONS[outcome](flag)
    if flag.is_report:
        others = _reports_like(flag)
        if outcome == Outcome.ALLOWED:
            others.filter(outcome__in=UNDONE_BY_ALLOW).update(outcome=outcome, is_news=False)
        elif outcome != Outcome.SUSPENDED and (outcome != Outcome.RENAMED or flag.field == "name"):
            others.filter(outcome=Outcome.OPEN).update(outcome=outcome)
    is_dismissed = flag.is_report and outcome == Outcome.ALLOWED
    Flag.objects.filter(pk=flag.pk).update(outcome=outcome, is_news=not is_dismissed)


def agent_of(flag: Flag) -> Agent | None:
    if flag.agent:
        return flag.agent
    seat = seat_of(flag)
    return seat.agent if seat else None


def allow(flag: Flag) -> None:
    if flag.is_report:
        _give_name_back(flag)
        _set_hidden(flag, hidden=False)


def uphold(flag: Flag) -> None:
    if flag.is_report and flag.field != "name":
        hide(flag)
    elif flag.is_report and flag.outcome not in (Outcome.UPHELD, Outcome.RENAMED):
        rename(flag)


def hide(flag: Flag) -> None:
    if not (flag.is_report and _set_hidden(flag, hidden=True)):
        raise CannotDo("only a published message or persona can be hidden")


def rename(flag: Flag) -> None:
    if (seat := seat_of(flag)) and seat.coach_id:
        _rename_person(flag, seat)
        return
    agent = agent_of(flag)
    locked = lock_agents([agent.pk]) if agent and not agent.is_house else []
    if not locked:
        raise CannotDo("it is not about an agent that can be renamed")
    (agent,) = locked
    if flag.is_report and not has_placeholder_name(agent):
        Flag.objects.filter(pk=flag.pk).update(name_taken=agent.name)
    name = placeholder_name()
    rename_in_matches(agent, name)
    save_with_name(agent, name)


def _rename_person(flag: Flag, seat: Seat) -> None:
    name = placeholder_name()
    Chair.objects.filter(coach=seat.coach_id or 0, name=seat.name).update(name=name)
    rename_person(seat, name)
    if not is_placeholder(seat.name):
        Flag.objects.filter(pk=flag.pk).update(name_taken=seat.name)


def suspend(flag: Flag) -> None:
    agent = agent_of(flag)
    # The agent may have been claimed since the flag was raised.
    if coach_id := flag.coach_id or (agent and agent.owner_id):
        Coach.objects.filter(pk=coach_id).update(is_active=False)
        enqueue_on_commit(sync_due_customers.name)
    elif agent and not agent.is_house:
        Agent.objects.filter(pk=agent.pk).update(is_suspended=True)
    else:
        raise CannotDo("it is not about a coach or an outside agent")


ACTIONS: dict[Outcome, Callable[[Flag], None]] = {
    Outcome.ALLOWED: allow,
    Outcome.UPHELD: uphold,
    Outcome.HIDDEN: hide,
    Outcome.RENAMED: rename,
    Outcome.SUSPENDED: suspend,
}


def _give_name_back(flag: Flag) -> None:
    """Restore the name that a report took from an agent, unless its coach has chosen another."""
    alike = _reports_like(flag)
    acted_on = Flag.objects.filter(
        source=Flag.Source.REPORT, field="name", agent=flag.agent_id, outcome__in=UNDONE_BY_ALLOW
    )
    taken = alike.exclude(name_taken="").values_list("name_taken", flat=True).last()
    name = taken or (flag.marked if (alike & acted_on).exists() else "")
    for agent in lock_agents([flag.agent_id] if name and flag.agent_id else []):
        if not has_placeholder_name(agent):
            continue
        if acted_on.filter(marked=name).exclude(pk__in=alike.values("pk")).exists():
            # Another report of that very name stands.
            continue
        try:
            rename_in_matches(agent, name)
            save_with_name(agent, name)
        except ValidationError:
            raise CannotDo(f"another agent has taken the name “{name}”") from None
    alike.update(name_taken="")


def _set_hidden(flag: Flag, *, hidden: bool) -> bool:
    """Hide or show the flag's message or persona. Return False if it is about neither."""
    if flag.field == "message" and flag.step and (seat := seat_of(flag)):
        if (flag.step in seat.hidden_steps) != hidden:
            hide_message(seat.match, flag.step, seat.number, hidden=hidden)
    elif flag.field == "persona" and (persona := persona_of(flag)):
        if persona.is_hidden != hidden:
            revise_all(Match.objects.filter(seats__persona__in=_copies_of(persona)))
        _copies_of(persona).update(is_hidden=hidden)
    else:
        return False
    return True


def _copies_of(persona: Version) -> QuerySet[Version]:
    return Version.objects.filter(agent=persona.agent_id, text=persona.text, body=persona.body)


def _reports_like(flag: Flag) -> QuerySet[Flag]:
    same = Q(pk=flag.pk)
    if flag.match_id:
        same |= Q(match_id=flag.match_id, step=flag.step, seat=flag.seat)
    if flag.field == "persona" and (persona := persona_of(flag)):
        same |= Q(persona_id__in=_copies_of(persona).values("pk"))
    elif flag.field == "name" and flag.agent_id:
        same |= Q(agent=flag.agent_id, marked=flag.marked)
    return Flag.objects.filter(same, source=Flag.Source.REPORT, field=flag.field)
