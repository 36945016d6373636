"""What must hold after the run. Each check comes with some damage that it has to notice."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.allowance import GIVEN_BACK_A_DAY
from accounts.models import Allowance, Coach
from agents.models import Agent
from bench.faults.coaches import LINE, PLAYBOOK, Coaches
from matches.models import PLAYER_DELETED, Match, Seat, StoredEvent
from matches.storage import fold

ENDINGS = """
    CREATE TABLE bench_ending (match_id bigint);
    CREATE FUNCTION bench_note_ending() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN INSERT INTO bench_ending VALUES (NEW.id); RETURN NULL; END';
    CREATE TRIGGER bench_ending AFTER UPDATE OF ended_at ON matches_match
        FOR EACH ROW EXECUTE FUNCTION bench_note_ending();
"""


class Check(NamedTuple):
    title: str
    faults: Callable[[Coaches], Iterator[str]]
    damage: Callable[[Coaches], object]


def record_endings() -> None:
    """In the database, because a worker may die between a commit and its line in the log."""
    _sql(ENDINGS)


def errors_logged(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        entry = json.loads(line) if line.startswith("{") and line.endswith("}") else {}
        if entry.get("level") in ("ERROR", "CRITICAL"):
            kind = entry.get("error", "").rpartition("\n")[2]
            yield f"{entry['message']}: {kind}"


def _endings(coaches: Coaches) -> Iterator[str]:
    endings = Counter(match_id for (match_id,) in _sql("SELECT match_id FROM bench_ending"))
    for match in Match.objects.all():
        if endings[match.pk] != 1:
            yield f"{match} ended {endings[match.pk]} times"
        elif match.is_finished and not fold(match)[0].result:
            yield f"{match} is finished, but its moves do not reach a result"
        elif match.kind == Match.Kind.RANKED and match.void_reason == PLAYER_DELETED:
            yield f"{match} is ranked, and a deletion made it void"
    if stuck := Seat.objects.filter(busy=True).count():
        yield f"{stuck} agents are still held by a match"


def _end_one_again(coaches: Coaches) -> None:
    Match.objects.filter(pk=min(coaches.starts)).update(ended_at=timezone.now())


def _allowances(coaches: Coaches) -> Iterator[str]:
    """Every start is charged, unless it was given back, or went void before its coach left."""
    expected: Counter[tuple[str, date, str]] = Counter()
    for match in Match.objects.order_by("pk"):
        if not (start := coaches.starts.get(match.pk)):
            yield f"{match} was started, but its coach was not sent to it"
            continue
        whose, left_at = (start.account.holder, match.started_at.date()), start.account.left_at
        had_left = left_at and match.ended_at and left_at <= match.ended_at
        if _never_got_to_move(match) and expected[*whose, "given_back"] < GIVEN_BACK_A_DAY:
            expected[*whose, "given_back"] += 1
        elif had_left or not match.is_void:
            expected[*whose, "matches"] += start.cost
    rows = Allowance.objects.filter(kind__in=["matches", "given_back"])
    spent = Counter({(row.holder, row.day, row.kind): row.spent for row in rows})
    emails = {account.holder: account.email for account in coaches.here.values()}
    for key in spent | expected:
        if spent[key] != expected[key]:
            yield f"{emails.get(key[0])} has {spent[key]} {key[2]}, and should have {expected[key]}"


def _never_got_to_move(match: Match) -> bool:
    """A seat that is put out is given back there and then, even if the match goes void later."""
    has_moved = match.moves.filter(seat=0).exists()
    return not has_moved and (match.is_finished or 0 in fold(match)[0].out)


def _refund_one(coaches: Coaches) -> None:
    row = Allowance.objects.filter(kind=Allowance.Kind.MATCHES, spent__gt=0)[0]
    Allowance.objects.filter(pk=row.pk).update(spent=F("spent") - 1)


def _server_errors(coaches: Coaches) -> Iterator[str]:
    yield from coaches.server_errors
    yield from errors_logged(coaches.site.web.terminal.read_text().splitlines())
    ((deadlocks,),) = _sql("SELECT sum(deadlocks) FROM pg_stat_database")
    if deadlocks:
        yield f"PostgreSQL counted {deadlocks} deadlocks"


def _break_a_page(coaches: Coaches) -> None:
    _sql("ALTER TABLE ladder_ledgerline RENAME TO bench_away")
    coaches.send(next(iter(coaches.here.values())), "/points/")
    _sql("ALTER TABLE bench_away RENAME TO ladder_ledgerline")
    # So that it is the site's log that has to show it.
    del coaches.server_errors[-1:]


def _words(coaches: Coaches) -> Iterator[str]:
    """Of the house too: as they are stored, and as each remaining coach downloads them."""
    staying = Seat.objects.exclude(agent=None)
    for seat in staying.select_related("match"):
        moves = seat.match.moves.filter(seat=seat.number).values_list("content", flat=True)
        events = seat.match.events.filter(seat=seat.number).values_list("data", flat=True)
        yield from _changed(f"{seat.match}, as stored", [*moves, *events])
    for account in coaches.here.values():
        data = coaches.send(account, "/account/data.json").json()
        if PLAYBOOK not in (version["body"] for version in data["agents"][0]["versions"]):
            yield f"{account.email} has lost a playbook"
        for match in data["matches"]:
            yield from _changed(f"Match {match['id']}, downloaded", match["moves"][match["seat"]])


def _changed(place: str, rows: Iterable[dict[str, object] | None]) -> Iterator[str]:
    for words in {(row or {}).get(field) for row in rows for field in ("say", "think")}:
        if words not in (None, LINE):
            yield f"{place}: {words}"


def _rename_in_a_message(coaches: Coaches) -> None:
    own = StoredEvent.objects.filter(
        match__seats__number=F("seat"), match__seats__agent__owner__isnull=False, data__say=LINE
    )
    event = own[0]
    event.data["say"] = LINE.replace("will", "Deleted agent")
    event.save()


def _leavers(coaches: Coaches) -> Iterator[str]:
    for agent in (account.agent for account in coaches.left):
        if Coach.objects.filter(pk=agent.owner_id or 0) or Agent.objects.filter(pk=agent.pk):
            yield f"{agent.name} is not erased"
    for seat in Seat.objects.filter(agent=None).select_related("match"):
        if seat.match.moves.filter(seat=seat.number, content__has_key="think").exists():
            yield f"{seat.match} holds a leaver's thoughts"


def _leave_thoughts_behind(coaches: Coaches) -> None:
    Seat.objects.filter(agent__kind=Agent.Kind.HOUSE).update(agent=None)


def _sql(statement: str) -> list[tuple[int]]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else []


CHECKS = (
    Check("Each match ends once", _endings, _end_one_again),
    Check("The allowances add up", _allowances, _refund_one),
    Check("No 500 and no deadlock", _server_errors, _break_a_page),
    Check("No remaining coach's words change", _words, _rename_in_a_message),
    Check("Each leaver is erased", _leavers, _leave_thoughts_behind),
)
