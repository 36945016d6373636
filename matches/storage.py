"""Between the referee's values and the database's rows."""

from collections import defaultdict

from matches.models import Match, StoredEvent, StoredMove
from referee.events import Event
from referee.moves import Answer, Move, NoMove, parse
from referee.position import Position
from referee.shapes import Seat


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


def stored_events(match: Match) -> list[Event]:
    return [row.as_event() for row in match.events.all()]


def store_answer(match: Match, step: int, seat: Seat, answer: Answer) -> None:
    content, cause = (answer.as_json(), "") if isinstance(answer, Move) else (None, answer.cause)
    StoredMove.objects.create(match=match, step=step, seat=seat, content=content, cause=cause)


def fold(match: Match) -> tuple[Position, dict[Seat, Answer]]:
    """Where the match stands, and the answers that are already in for the step that is due."""
    rows = defaultdict(list)
    for row in match.moves.all():
        rows[row.step].append(row)
    position = Position.opening(match.game.rules, int(match.seed), match.setup)
    while True:
        answers = {row.seat: _answer(position, row) for row in rows[position.step]}
        if position.step == match.step:
            return position, answers
        position = position.after(answers)


def _answer(position: Position, row: StoredMove) -> Answer:
    if row.content is None:
        return NoMove(row.cause)
    return parse(position.asks[row.seat], row.content)
