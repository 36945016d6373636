"""A coach's data in matches."""

import re
from collections.abc import Collection

from accounts.models import Coach
from agents.models import Agent
from agents.names import DELETED_NAME
from matches.access import Sight
from matches.download import match_json
from matches.ending import void
from matches.models import Match
from matches.rewriting import rename_in_matches, rewrite_text
from referee.events import THOUGHT
from referee.inner import PRIVATE_FIELDS
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    played = Match.objects.filter(seats__agent__owner=coach).distinct().order_by("pk")
    ids = played.values_list("pk", flat=True)
    return {"matches": [match_json(Sight.or_404(match_id, coach.pk)) for match_id in ids]}


def forget(agent: Agent, own_phrases: Collection[str]) -> None:
    """Leaves each match whole and checkable, less the agent's name, thoughts and coach's words."""
    longest_first = sorted(own_phrases, key=len, reverse=True)
    echo = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)
    for seat in agent.seats.select_related("match").iterator():
        match = seat.match
        void(match, "One of its players was deleted.")
        match.events.filter(kind=THOUGHT, seat=seat.number).delete()
        for move in match.moves.filter(seat=seat.number, content__has_any_keys=PRIVATE_FIELDS):
            content = {
                name: v for name, v in (move.content or {}).items() if name not in PRIVATE_FIELDS
            }
            match.moves.filter(pk=move.pk).update(content=content)
        if own_phrases:
            rewrite_text(match, lambda text: echo.sub("[removed]", text))
    rename_in_matches(agent, DELETED_NAME)
