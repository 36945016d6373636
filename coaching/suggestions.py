"""The one line that a review suggests, once it has beaten the coach's playbook on the bots."""

import logging
from dataclasses import asdict, dataclass
from datetime import timedelta
from threading import Lock

from django.conf import settings
from django.db import Error, transaction
from django.utils import timezone

from agents.locks import lock_agent
from agents.models import Agent
from calls.models import Lane
from coaching.experiment.seating import sides
from coaching.line_search.lines import Edit, edit_for
from coaching.line_search.race import best_line, key_of
from coaching.models import LineSearch
from matches.enqueue import enqueue_on_commit
from playbooks.versions import current_texts
from players.turn import Texts
from referee.catalog import load_game
from referee.chance import Chance
from referee.game import Game
from referee.shapes import JsonObject

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=3)
"""How long until a search is retried if its worker was killed. Doing it twice is harmless."""

# It is all CPU, so a second thread would finish nothing sooner, and would hold up a lane.
_searching = Lock()


@dataclass(frozen=True)
class TriedLine:
    edit: Edit
    matches: int


@dataclass(frozen=True)
class Search:
    """The state of a line search for the agent's playbooks as they are saved now."""

    is_pending: bool = False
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
    if row.result is None and not row.is_pending:
        return None
    if not (row.result and (edit := edit_for(game, texts, row.result["line"]))):
        return Search(row.is_pending)
    return Search(found=TriedLine(edit, row.result["gain"]["seeds"] * len(sides(game.opening(0)))))


def ask_for_search(agent: Agent, game: Game) -> Search | None:
    """Return the agent's line search, queueing it if need be.

    Agents with the same playbooks, as most have at first, share one result.
    """
    texts = current_texts(agent, game)
    key = key_of(game, texts)
    if row := agent.line_searches.filter(game_key=game.key, texts_key=key).first():
        return _search_from(row, game, texts)
    answered = LineSearch.objects.filter(texts_key=key, result__isnull=False)
    done = answered.values("result", "due_at").first()
    with transaction.atomic():
        lock_agent(agent)
        fields = {"texts_key": key, **(done or {"result": None, "due_at": timezone.now()})}
        row, _ = agent.line_searches.update_or_create(game_key=game.key, defaults=fields)
        if not done:
            enqueue_on_commit("coaching.tasks.search_lines", queue=Lane.BACKGROUND)
    return _search_from(row, game, texts)


def run_due_searches() -> None:
    """Run every due search, oldest first, unless another thread is doing so."""
    if not _searching.acquire(blocking=False):
        return
    try:
        due = LineSearch.objects.order_by("due_at")
        while row := due.filter(due_at__lte=timezone.now()).first():
            own = LineSearch.objects.filter(pk=row.pk, texts_key=row.texts_key)
            if own.filter(due_at=row.due_at).update(due_at=timezone.now() + RETRY_AFTER):
                own.update(result=_result(row), due_at=None)
    finally:
        _searching.release()


def _result(row: LineSearch) -> JsonObject | None:
    try:
        return _run_search(row)
    except Error:
        raise
    except Exception:
        # Left due, it would fail the same way for ever, and its page would go on waiting.
        logger.exception("%s failed", row)
        return None


def _run_search(row: LineSearch) -> JsonObject | None:
    game = load_game(row.game_key)
    texts = current_texts(row.agent, game)
    if key_of(game, texts) != row.texts_key:
        # The coach has saved since, and no answer may be filed under the old playbook's key.
        LineSearch.objects.filter(pk=row.pk, texts_key=row.texts_key).delete()
        return None
    winner = best_line(game, texts, Chance(int(row.texts_key, 16)))
    return {"line": winner.line, "gain": asdict(winner.gain)} if winner else {}
