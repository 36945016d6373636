"""Plays a stored match to its end, from wherever it stands."""

import logging
import time
from contextlib import suppress

from django.conf import settings
from django.db import connection

from matches.ending import finish, release_seats, void
from matches.lease import Lease, LeaseLost, lease_on
from matches.models import Match, Seat
from matches.storage import fold, store_answer, store_events
from players.engines import engine_for
from players.model import ModelUnavailable
from players.table import Table, decide_together
from players.turn import Texts
from referee.moves import Answer
from referee.position import Position

logger = logging.getLogger(__name__)

# A step that has taken down this many runs will take down the next one too.
MOST_RUNS_OF_A_STEP = 5


class CannotGoOn(Exception):
    """The message is shown on the match's page."""


def run(match_id: int) -> None:
    """Safe to call twice, or late: whoever cannot get the lease leaves."""
    with suppress(LeaseLost), lease_on(match_id) as lease:
        match = Match.objects.get(pk=match_id)
        try:
            _check_can_go_on(match)
            _play(match, lease)
        except (CannotGoOn, ModelUnavailable) as reason:
            with lease.writing():
                void(match, str(reason))
            logger.warning("Match %s is void: %s", match_id, reason)


def _check_can_go_on(match: Match) -> None:
    if match.model != settings.ENGINE.model_name:
        raise CannotGoOn("The site changed its model while this match was being played.")
    if match.rules_version != match.game.rules.version:
        raise CannotGoOn("The rules changed while this match was being played.")
    if match.runs_of_step > MOST_RUNS_OF_A_STEP:
        raise CannotGoOn("The match was interrupted again and again at the same move.")


def _play(match: Match, lease: Lease) -> None:
    engine = engine_for(settings.ENGINE)
    seats = match.seats.select_related("persona", "general", "playbook")
    table = Table(match.game, [seat.name for seat in seats], [texts_of(seat) for seat in seats])
    position, answers = fold(match)
    while position.asks:
        due = {seat: turn for seat, turn in table.turns(position).items() if seat not in answers}
        _let_go_of_database()
        if match.is_on_practice_engine:
            # Bots answer at once, and a match should be slow enough to watch.
            time.sleep(settings.PRACTICE_PACE)
        for seat, decision in decide_together(engine, due):
            answers[seat] = decision.answer
            is_last = len(answers) == len(position.asks)
            progress = {"step": position.step + 1, "runs_of_step": 1} if is_last else {}
            with lease.writing(**progress):
                store_answer(match, position.step, seat, decision.answer)
                if is_last:
                    position, answers = _advance(match, position, answers), {}
            _let_go_of_database()


def _advance(match: Match, position: Position, answers: dict[int, Answer]) -> Position:
    after = position.after(answers)
    store_events(match, after, start=len(position.events))
    if after.result:
        finish(match, after.result)
    elif newly_out := after.out - position.out:
        release_seats(match, newly_out)
    return after


def texts_of(seat: Seat) -> Texts:
    pinned = (seat.persona, seat.general, seat.playbook)
    return Texts(*(version.body if version else "" for version in pinned))


def _let_go_of_database() -> None:
    """Hundreds of matches may be waiting for a model, and none needs a connection for that."""
    if not connection.in_atomic_block:
        connection.close()
