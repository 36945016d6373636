"""Setting the marks of a stored match. matches/marks.py applies them."""

from collections.abc import Callable, Collection

from django.db import transaction
from django.db.models import F, QuerySet

from agents.models import Agent
from matches.marks import FREE_TEXT
from matches.mentions import name_mark, replacing
from matches.models import Match, Seat, StoredEvent, StoredMove
from matches.start import send_to_play
from moderation.messages import WITHHELD, rewrite_withheld
from referee.shapes import JsonObject


@transaction.atomic
def rename_in_matches(agent: Agent, name: str) -> None:
    """Puts `name` in each of the agent's seats, and wherever those matches plainly name it."""
    revise_all(Match.objects.filter(seats__agent=agent))
    agent.seats.update(name=name, former_names=sorted(names_of(agent) - {name_mark(name)}))


def names_of(agent: Agent) -> set[str]:
    """As marks. A persona may go on using a name for long after the agent has dropped it."""
    rows = agent.seats.order_by().values_list("name", "former_names").distinct()
    played = (mark for name, former in rows for mark in (name_mark(name), *former))
    return {name_mark(agent.name), *played}


@transaction.atomic
def hide_message(match: Match, step: int, seat: int, *, hidden: bool = True) -> None:
    """With `hidden` false, it puts the message back."""
    revise(match)
    row = Seat.objects.filter(match=match, number=seat)
    steps = set(row.get().hidden_steps)
    row.update(hidden_steps=sorted(steps | {step} if hidden else steps - {step}))


def revise(match: Match) -> None:
    revise_all(Match.objects.filter(pk=match.pk))


def revise_all(matches: QuerySet[Match]) -> None:
    """Locks them, and has their open pages and workers read them anew after the commit."""
    rows = Match.objects.filter(pk__in=matches.values("pk"))
    locked = list(rows.select_for_update(no_key=True).order_by("pk").only("status", "lane"))
    rows.update(revision=F("revision") + 1, lease_token=None, runs_of_step=0)
    for match in locked:
        if match.is_running:
            send_to_play(match)


@transaction.atomic
def rewrite_text(match: Match, rewrite: Callable[[str], str]) -> None:
    """Changes every seat's words for good. It is for an operator's shell: the site sets marks."""
    revise(match)
    moves = [row for row in match.moves.all() if _rewrite(row.content, rewrite)]
    StoredMove.objects.bulk_update(moves, ["content"])
    events = [row for row in match.events.all() if _rewrite(row.data, rewrite)]
    StoredEvent.objects.bulk_update(events, ["data"])
    rewrite_withheld(match.pk, rewrite)


def renaming(
    old: str, new: str, names: Collection[str], aliases: Collection[str] = ()
) -> Callable[[str], str]:
    kept = dict.fromkeys(map(name_mark, (new, *names, WITHHELD)))
    return replacing(kept | dict.fromkeys(map(name_mark, (old, *aliases)), new))


def _rewrite(fields: JsonObject | None, rewrite: Callable[[str], str]) -> bool:
    """In place. Says whether anything changed."""
    if not fields:
        return False
    before = dict(fields)
    fields.update({name: rewrite(fields[name]) for name in FREE_TEXT if name in fields})
    return fields != before
