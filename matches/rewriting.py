"""The only changes ever made to a stored match: to its names and its free text."""

import re
from collections.abc import Callable, Collection

from django.db import transaction

from agents.models import Agent
from matches.models import Match, StoredEvent, StoredMove
from moderation.messages import WITHHELD, rewrite_withheld
from referee.inner import PRIVATE_WORDS
from referee.shapes import JsonObject

FREE_TEXT = ("say", *PRIVATE_WORDS)


def rename_in_matches(agent: Agent, name: str) -> None:
    """Puts `name` in each of the agent's seats, and wherever those matches mention it."""
    own = {agent.name, *agent.seats.values_list("name", flat=True)}
    for seat in agent.seats.select_related("match").iterator():
        others = set(seat.match.seats.exclude(pk=seat.pk).values_list("name", flat=True))
        rewrite_text(seat.match, renaming(seat.name, name, others, aliases=own - others))
    agent.seats.update(name=name)


@transaction.atomic
def rewrite_text(match: Match, rewrite: Callable[[str], str]) -> None:
    _take_from_its_worker(match)
    moves = [row for row in match.moves.all() if _rewrite(row.content, rewrite)]
    StoredMove.objects.bulk_update(moves, ["content"])
    events = [row for row in match.events.all() if _rewrite(row.data, rewrite)]
    StoredEvent.objects.bulk_update(events, ["data"])
    rewrite_withheld(match.pk, rewrite)


@transaction.atomic
def hide_message(match: Match, step: int, seat: int) -> None:
    _take_from_its_worker(match)
    for move in match.moves.filter(step=step, seat=seat, content__has_key="say"):
        match.moves.filter(pk=move.pk).update(content={**(move.content or {}), "say": WITHHELD})
    for event in match.events.filter(step=step, seat=seat, data__has_key="say"):
        match.events.filter(pk=event.pk).update(data={**event.data, "say": WITHHELD})


def renaming(
    old: str, new: str, names: Collection[str], aliases: Collection[str] = ()
) -> Callable[[str], str]:
    # Every seat's name, longest first, so that "Moss" is not replaced inside "Moss Green".
    # Only ASCII counts as running on, because many scripts put no space around a name.
    known = "|".join(
        map(re.escape, sorted({old, new, *names, *aliases, WITHHELD}, key=len, reverse=True))
    )
    pattern = re.compile(rf"(?<![a-z0-9])(?:{known})(?![a-z0-9])", re.IGNORECASE)
    is_old = re.compile("|".join(map(re.escape, {old, *aliases})), re.IGNORECASE).fullmatch
    return lambda text: pattern.sub(lambda found: new if is_old(found[0]) else found[0], text)


def _rewrite(fields: JsonObject | None, rewrite: Callable[[str], str]) -> bool:
    """In place. Says whether anything changed."""
    if not fields:
        return False
    before = dict(fields)
    fields.update({name: rewrite(fields[name]) for name in FREE_TEXT if name in fields})
    return fields != before


def _take_from_its_worker(match: Match) -> None:
    """A worker holds the old words in memory. The sweeper resumes the match with the new ones."""
    Match.objects.filter(pk=match.pk).update(lease_token=None)
