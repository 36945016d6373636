"""Running line searches, one at a time for each coach and in the order that they were asked for."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from django.db import Error
from django.utils import timezone

from coaching.line_search.lines import lines_bearing_on
from coaching.line_search.race import Winner, key_of, search
from coaching.models import LineSearch, LineSearchQuerySet
from matches import lease
from matches.enqueue import enqueue_on_commit
from matches.storage import stored_events
from playbooks.versions import current_texts
from referee.catalog import load_game
from referee.chance import Chance

logger = logging.getLogger(__name__)

SEARCH_LINES = "coaching.tasks.search_lines"
SECONDS_BETWEEN_REPORTS = 1


def run_next_search() -> None:
    """Run the search whose turn it is, and then queue the next behind any other work."""
    due = LineSearch.objects.due()
    for pk, key in due.values_list("pk", "texts_key"):
        free = LineSearch.objects.pending().filter(lease.FREE, texts_key=key)
        with suppress(lease.LeaseLost), lease.holding(free, pk, likely_end=None) as token:
            ours = LineSearch.objects.filter(pk=pk, lease_token=token)
            with suppress(lease.LeaseLost):
                _run(ours)
            ours.update(lease_token=None, likely_end=None)
            if due.exists():
                enqueue_on_commit(SEARCH_LINES)
            return


def _run(ours: LineSearchQuerySet) -> None:
    began = time.monotonic()
    if not (row := ours.first()):
        return
    try:
        winner = _search(row, ours)
    except (Error, lease.LeaseLost):
        raise
    except Exception:
        # Left due, it would fail the same way for ever, and its page would go on waiting.
        logger.exception("%s failed", row)
        ours.update(due_at=None)
        return
    LineSearch.objects.filter(texts_key=row.texts_key, result__isnull=True).update(
        result={"line": winner.line, "gain": asdict(winner.gain)} if winner else {},
        seconds=time.monotonic() - began,
        due_at=None,
    )


def _search(row: LineSearch, ours: LineSearchQuerySet) -> Winner | None:
    """Raises LeaseLost once nobody wants the answer."""
    game = load_game(row.game_key)
    texts = current_texts(row.agent, game)
    if key_of(game, texts) != row.texts_key:
        # The coach has saved since, and no answer may be filed under the old playbook's key.
        ours.delete()
        raise lease.LeaseLost
    began = reported = time.monotonic()
    for progress in search(game, texts, Chance(int(row.texts_key, 16)), _first_lines(row)):
        if progress.winner:
            return progress.winner
        if (now := time.monotonic()) > reported + SECONDS_BETWEEN_REPORTS and progress.done:
            left = timedelta(seconds=(now - began) * (1 / progress.done - 1))
            lease.write(ours.wanted(), likely_end=timezone.now() + left)
            reported = now
    return None


def _first_lines(row: LineSearch) -> Sequence[str]:
    # Other coaches may get the result, so a confidential match has no part in it.
    if not row.seat or (match := row.seat.match).is_confidential:
        return ()
    names = [seat.name for seat in match.seats.all()]
    return lines_bearing_on(match.game, stored_events(match), row.seat.number, names)
