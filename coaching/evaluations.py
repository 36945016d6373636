"""The evaluation of a coach's seat, which is worked out when the coach first opens the replay."""

from django.db import transaction

from agents.locks import lock_agent
from agents.models import Agent
from calls.models import Lane
from coaching.bot_work import work_through
from coaching.evaluation.judging import evaluate
from coaching.lab.positions import can_be_replayed
from coaching.models import SeatEvaluation
from matches.enqueue import enqueue_on_commit
from matches.models import Seat
from matches.storage import steps_of
from referee.shapes import JsonObject


def ask_for_evaluation(seat: Seat) -> SeatEvaluation | None:
    """Return the seat's evaluation, queueing it if need be. None if the bots cannot make one."""
    if stored := SeatEvaluation.objects.filter(seat=seat).first():
        return stored
    agent, match = seat.agent, seat.match
    is_coached = agent and agent.kind == Agent.Kind.COACHED
    if not (agent and is_coached and can_be_replayed(match) and match.game.secrets):
        return None
    with transaction.atomic():
        lock_agent(agent)
        enqueue_on_commit("coaching.tasks.evaluate_seats", queue=Lane.BACKGROUND)
        return SeatEvaluation.objects.get_or_create(seat=seat)[0]


def evaluate_due_seats() -> None:
    work_through(SeatEvaluation.objects.all(), _evaluated)


def _evaluated(row: SeatEvaluation) -> JsonObject:
    seat, match = row.seat, row.seat.match
    names = [each.name for each in match.seats.all()]
    return evaluate(match.game, list(steps_of(match)), seat.number, names, seat.texts).as_json()
