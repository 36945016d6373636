"""Between the referee's values and the database's rows. Whatever is read has its marks applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from matches.marks import Marks
from matches.models import Match, StoredEvent, StoredMove
from referee.events import Event
from referee.moves import Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import JsonObject, Seat


def store_events(match: Match, position: Position, start: int = 0) -> None:
    StoredEvent.objects.bulk_create(
        StoredEvent(
            match=match,
            number=number,
            step=event.step,
            kind=event.kind,
            seat=event.seat,
            audience=event.audience,
            data=event.data,
        )
        for number, event in enumerate(position.events[start:], start)
    )


def stored_events(match: Match, marks: Marks | None = None) -> list[Event]:
    marks = marks or Marks.of(match)
    rows = list(match.events.all())
    for row in rows:
        row.data = marks.applied(row.step, row.seat, row.data)
    return [row.as_event() for row in rows]


def content_of(row: StoredMove, marks: Marks) -> JsonObject | None:
    return row.content and marks.applied(row.step, row.seat, row.content)


def stored_move(match: Match, step: int, seat: Seat, answer: Answer) -> StoredMove:
    content, cause = (answer.as_json(), "") if isinstance(answer, Move) else (None, answer.cause)
    return StoredMove(match=match, step=step, seat=seat, content=content, cause=cause)


def store_answer(match: Match, step: int, seat: Seat, answer: Answer) -> None:
    stored_move(match, step, seat, answer).save()


def store_answers(match: Match, step: int, answers: Mapping[Seat, Answer]) -> None:
    StoredMove.objects.bulk_create(stored_move(match, step, *each) for each in answers.items())


def steps_of(
    match: Match, marks: Marks | None = None
) -> Iterator[tuple[Position, dict[Seat, Answer]]]:
    """Each position with its answers. The last is the one that is due, with those that are in."""
    marks = marks or Marks.of(match)
    rows = defaultdict(list)
    for row in match.moves.all():
        rows[row.step].append(row)
    position = Position.opening(match.game.rules, int(match.seed), match.setup)
    while True:
        answers = {row.seat: _answer(position, row, marks) for row in rows[position.step]}
        yield position, answers
        if position.step == match.step:
            return
        position = position.after(answers)


def answers_in(match: Match, position: Position, marks: Marks | None = None) -> dict[Seat, Answer]:
    marks, rows = marks or Marks.of(match), match.moves.filter(step=position.step)
    return {row.seat: _answer(position, row, marks) for row in rows}


def fold(match: Match, marks: Marks | None = None) -> tuple[Position, dict[Seat, Answer]]:
    *_, due = steps_of(match, marks)
    return due


def position_before(match: Match, step: int) -> tuple[Position, dict[int, Answer]]:
    """The position in which that step was due, and the answers that it got."""
    return next(each for each in steps_of(match) if each[0].step == step)


def _answer(position: Position, row: StoredMove, marks: Marks) -> Answer:
    if row.content is None:
        return NoMove(row.cause)
    return parse(position.asks[row.seat], content_of(row, marks))
