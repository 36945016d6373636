"""Writing a match's moves and events, and reading them back with its redactions applied.

Every move and event is stored by these functions. Call them in a transaction that holds the
match's row, except for `store_plain_step`, which takes the row itself.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from calls.connections import prepared_cursor
from matches.ending import finish, release_seats
from matches.lease import Lease, LeaseLost
from matches.models import Match, Seat, StoredEvent, StoredMove
from matches.redactions import Redactions
from matches.screening import WithheldMessage
from players.table import Playthrough, Table
from referee.events import Event, audience_from
from referee.moves import Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import JsonObject

# One statement needs no transaction, and inserts nothing unless its UPDATE finds the lease.
PLAIN_STEP = """
    WITH held AS (
        UPDATE matches_match SET
            lease_until = now() + make_interval(secs => %(seconds)s),
            step = %(next)s,
            runs_of_step = CASE step WHEN %(next)s THEN runs_of_step ELSE 1 END,
            held_until = CASE step WHEN %(next)s THEN held_until END
        WHERE id = %(match)s AND lease_token = %(token)s AND status = 'running'
        RETURNING id
    ), moves AS (
        INSERT INTO matches_storedmove (match_id, step, seat, content, cause)
        SELECT id, step, seat, content, cause
        FROM held, json_to_recordset(%(moves)s) AS m(step int, seat int, content jsonb, cause text)
    ), events AS (
        INSERT INTO matches_storedevent (match_id, number, step, kind, seat, audience, data)
        SELECT id, number, step, kind, seat, audience, data
        FROM held, json_to_recordset(%(events)s)
            AS e(number int, step int, kind text, seat int, audience jsonb, data jsonb)
    )
    SELECT id FROM held
"""


class _StoredAnswer(NamedTuple):
    step: int
    seat: int
    content: JsonObject | None
    cause: str


def store_plain_step(
    lease: Lease, before: Position, answers: Mapping[int, Answer], after: Position
) -> None:
    """Store answers and their events on PostgreSQL, where nothing else changes. Raises LeaseLost.

    `after` is `before` if other answers are still due. Most model calls end in this write, which
    through the ORM takes five round trips and a fifth of a worker's CPU time.
    """
    values: dict[str, Any] = {
        "match": lease.match_id,
        "token": lease.token,
        "seconds": settings.LEASE_SECONDS,
        "next": after.step,
        "moves": json.dumps(list(_move_rows(before.step, [answers]))),
        "events": json.dumps(list(_event_rows(after, len(before.events)))),
    }
    with prepared_cursor() as cursor:
        cursor.execute(PLAIN_STEP, values)
        if not cursor.rowcount:
            raise LeaseLost


def store_playthrough(
    match: Match, played: Playthrough, withheld: Iterable[WithheldMessage] = ()
) -> None:
    """Store steps that were played in memory from the position that is due."""
    Match.objects.filter(pk=match.pk).update(step=played.end.step)
    match.step = played.end.step
    store_moves(match, played.start.step, played.steps, withheld)
    store_progress(match, played.start, played.end)


def store_moves(
    match: Match,
    first_step: int,
    steps: Iterable[Mapping[int, Answer]],
    withheld: Iterable[WithheldMessage] = (),
) -> None:
    """Store each step's answers, and flag for staff the messages that screening withheld."""
    rows = _move_rows(first_step, steps)
    StoredMove.objects.bulk_create(StoredMove(match_id=match.pk, **row) for row in rows)
    for step, seat, withholding in withheld:
        coach_id = match.seats.values_list("agent__owner", flat=True).get(number=seat)
        withholding.flag(coach_id, match.pk, step, seat)


def store_progress(match: Match, before: Position, after: Position) -> None:
    """Store the new events, then finish the match or free the agents that are newly out."""
    store_events(match, after, start=len(before.events))
    if after.result:
        finish(match, after.result)
    elif newly_out := after.out - before.out:
        release_seats(match, newly_out)


def store_events(match: Match, position: Position, start: int = 0) -> None:
    rows = _event_rows(position, start)
    StoredEvent.objects.bulk_create(StoredEvent(match_id=match.pk, **row) for row in rows)


def _event_rows(position: Position, start: int) -> Iterator[dict[str, Any]]:
    for number, event in enumerate(position.events[start:], start):
        yield {
            "number": number,
            "step": event.step,
            "kind": event.kind,
            "seat": event.seat,
            "audience": event.audience,
            "data": event.data,
        }


def _move_rows(first_step: int, steps: Iterable[Mapping[int, Answer]]) -> Iterator[dict[str, Any]]:
    for step, answers in enumerate(steps, first_step):
        for seat, answer in answers.items():
            content, cause = (
                (answer.as_json(), "") if isinstance(answer, Move) else (None, answer.cause)
            )
            yield {"step": step, "seat": seat, "content": content, "cause": cause}


def seats_with_texts(match: Match) -> list[Seat]:
    seats = match.seats.select_related("agent", "persona", "general", "playbook")
    # To sort in SQL, Django first hashes every selected column, which doubles this query's cost.
    return sorted(seats.order_by(), key=lambda seat: seat.number)


def table_of(match: Match, seats: Sequence[Seat]) -> Table:
    return Table(match.game, [seat.name for seat in seats], [seat.texts for seat in seats])


def stored_events(match: Match, redactions: Redactions | None = None) -> list[Event]:
    redactions = redactions or Redactions.of(match)
    # A long match has hundreds of rows, and a model instance for each is slow to make.
    rows = match.events.values_list("kind", "audience", "data", "seat", "step")
    return [
        Event(kind, audience_from(audience), redactions.applied(step, seat, data), seat, step)
        for kind, audience, data, seat, step in rows
    ]


def content_of(row: StoredMove | _StoredAnswer, redactions: Redactions) -> JsonObject | None:
    return row.content and redactions.applied(row.step, row.seat, row.content)


def opening_of(match: Match) -> Position:
    return Position.opening(match.game.rules, int(match.seed), match.setup)


def steps_of(
    match: Match, redactions: Redactions | None = None
) -> Iterator[tuple[Position, dict[int, Answer]]]:
    """Yield each position with its answers. The last is the one due, with the answers so far."""
    redactions = redactions or Redactions.of(match)
    rows = defaultdict(list)
    for row in _stored_answers(match.moves.all()):
        rows[row.step].append(row)
    position = opening_of(match)
    while True:
        answers = {row.seat: _answer(position, row, redactions) for row in rows[position.step]}
        yield position, answers
        if position.step == match.step:
            return
        position = position.after(answers)


def answers_in(
    match: Match, position: Position, redactions: Redactions | None = None
) -> dict[int, Answer]:
    redactions, rows = redactions or Redactions.of(match), match.moves.filter(step=position.step)
    return {row.seat: _answer(position, row, redactions) for row in _stored_answers(rows)}


def fold(match: Match, redactions: Redactions | None = None) -> tuple[Position, dict[int, Answer]]:
    """Return the position that is due, and the answers that it has had so far."""
    *_, due = steps_of(match, redactions)
    return due


def position_before(match: Match, step: int) -> tuple[Position, dict[int, Answer]]:
    """Return the position in which that step was due, and the answers that it got."""
    return next(each for each in steps_of(match) if each[0].step == step)


def _stored_answers(moves: QuerySet[StoredMove]) -> Iterator[_StoredAnswer]:
    """Return the rows with no model instances, since each wake of a match reads all of them."""
    return map(_StoredAnswer._make, moves.values_list(*_StoredAnswer._fields))


def _answer(position: Position, row: _StoredAnswer, redactions: Redactions) -> Answer:
    if row.content is None:
        return NoMove(row.cause)
    return parse(position.asks[row.seat], content_of(row, redactions))
