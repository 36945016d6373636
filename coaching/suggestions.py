"""The one line that a review suggests, once it has beaten the coach's playbook on the bots."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import Avg
from django.utils import timezone

from agents.locks import lock_agent
from agents.models import Agent
from coaching.experiment.seating import sides
from coaching.line_search.lines import Edit, edit_for
from coaching.line_search.race import key_of
from coaching.models import LineSearch
from coaching.searching import SEARCH_LINES
from matches.enqueue import enqueue_on_commit
from matches.models import Seat
from playbooks.versions import current_texts
from players.turn import Texts
from referee.game import Game

SEARCHES_TIMED = 20
SECONDS_UNTIL_TIMED = 5


@dataclass(frozen=True)
class TriedLine:
    edit: Edit
    matches: int


@dataclass(frozen=True)
class Search:
    """The state of a line search for the agent's playbooks as they are saved now."""

    seconds_left: float | None = None
    """None once it is done."""
    found: TriedLine | None = None


def search_of(agent: Agent, game: Game) -> Search | None:
    """Return the agent's line search, or None if nobody has asked for one or it failed.

    A search from before the site had a model says nothing of how that model plays.
    """
    if not settings.ENGINE.is_practice:
        return None
    texts = current_texts(agent, game)
    row = agent.line_searches.filter(game_key=game.key, texts_key=key_of(game, texts)).first()
    return _search_from(row, game, texts) if row else None


def _search_from(row: LineSearch, game: Game, texts: Texts) -> Search | None:
    if row.is_pending:
        return Search(seconds_left(row))
    if row.result is None:
        return None
    if not (row.result and (edit := edit_for(game, texts, row.result["line"]))):
        return Search()
    return Search(found=TriedLine(edit, row.result["gain"]["seeds"] * len(sides(game.opening(0)))))


def ask_for_search(agent: Agent, game: Game, seat: Seat | None = None) -> Search | None:
    """Return the agent's line search, queueing it in place of its coach's older one if need be.

    Agents whose playbooks have the same tactics, as most have at first, share one result.
    """
    texts = current_texts(agent, game)
    key = key_of(game, texts)
    row = agent.line_searches.filter(game_key=game.key, texts_key=key).first()
    if row and (not row.is_pending or LineSearch.objects.wanted().filter(pk=row.pk).exists()):
        return _search_from(row, game, texts)
    answered = LineSearch.objects.filter(texts_key=key, result__isnull=False)
    result, now = answered.values_list("result", flat=True).first(), timezone.now()
    due_at = now if result is None else None
    fields = {"result": result, "due_at": due_at, "awaited_at": now, "seat": seat}
    if not row:
        # Whoever is searching for the old playbook finds that it has lost its lease.
        fields |= {"texts_key": key, "lease_token": None, "likely_end": None}
    with transaction.atomic():
        lock_agent(agent)
        row, _ = agent.line_searches.update_or_create(game_key=game.key, defaults=fields)
        if due_at:
            enqueue_on_commit(SEARCH_LINES)
    return _search_from(row, game, texts)


def keep_waiting(row: LineSearch) -> None:
    """Note that a page still waits for the search, or it would be dropped."""
    now = timezone.now()
    if now - row.awaited_at > LineSearch.DROPPED_AFTER / 4:
        LineSearch.objects.filter(pk=row.pk).update(awaited_at=now)
    if now - row.awaited_at > LineSearch.DROPPED_AFTER:
        enqueue_on_commit(SEARCH_LINES)


def seconds_left(row: LineSearch) -> float:
    """Estimate a pending search's time from its own pace, or else from its place in the queue."""
    if row.likely_end and row.lease_until > timezone.now():
        return max(0, (row.likely_end - timezone.now()).total_seconds())
    ahead = LineSearch.objects.awaited().filter(due_at__lt=row.due_at).count()
    timed = LineSearch.objects.filter(game_key=row.game_key, seconds__isnull=False)
    latest = timed.order_by("-awaited_at")[:SEARCHES_TIMED].aggregate(mean=Avg("seconds"))
    each: float = latest["mean"] or SECONDS_UNTIL_TIMED
    return each * (1 + ahead // settings.BOT_PROCESSES)
