"""What must hold of every match, whatever went wrong while it was played."""

import json

from accounts.allowance import matches_left
from matches.models import Match
from matches.records import record_of
from matches.start import running_match
from matches.storage import fold, stored_events
from tests.processes import wait_for


def assert_each_finishes_once(cluster, *matches):
    running = Match.objects.filter(pk__in=[m.pk for m in matches], status=Match.Status.RUNNING)
    wait_for(lambda: not running.exists())
    for match in matches:
        match.refresh_from_db()
        assert match.is_finished, match.void_reason
        position, left_over = fold(match)
        assert position.result and not left_over
        assert stored_events(match) == list(position.events)
        assert not match.moves.exclude(cause="").exists()
        assert wait_for(lambda: logged(cluster, match).count("Match finished")) == 1  # noqa: B023
        _assert_counted_and_charged_once(match.seats.get(number=0))


def _assert_counted_and_charged_once(seat):
    """An agent that was put out before its first move is neither counted nor charged."""
    record, balance = record_of(seat.agent), matches_left(seat.agent.owner)
    assert sum(line.tally.played for line in record.overall()) == seat.moved
    assert record.never_moved == (not seat.moved)
    assert balance.limit - balance.left == seat.moved
    assert running_match(seat.agent) is None


def logged(cluster, match):
    entries = map(json.loads, cluster.log_lines())
    return [entry["message"] for entry in entries if entry.get("match") == match.pk]
