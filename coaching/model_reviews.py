"""The model's review of a coach's seat: asking for it once, making it, and reading it."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import F, QuerySet

from agents.locks import lock_agent
from calls.budget import BudgetSpent
from calls.metering import ask_once
from calls.models import Lane
from calls.outages import MODEL_DOWN, RateLimited, failed_house_agent_lately, public_reason
from coaching.models import ModelReview
from coaching.reviewer.checking import checked
from coaching.reviewer.findings import Findings, FindingsReader
from coaching.reviewer.prompt import review_prompt
from coaching.reviewer.record import Record
from matches import lease
from matches.access import MatchAccess, Visitor
from matches.enqueue import enqueue_on_commit
from players.model import ModelUnavailable
from referee.review import chosen_moves
from referee.shapes import JsonObject

logger = logging.getLogger(__name__)

WRITE_REVIEW = "coaching.tasks.write_model_review"


def stored_review(access: MatchAccess) -> ModelReview | None:
    return (
        ModelReview.objects.filter(seat=access.coached_seat).first()
        if access.coached_seat
        else None
    )


def can_be_reviewed(access: MatchAccess) -> bool:
    seat, match = access.coached_seat, access.match
    if settings.ENGINE.is_practice or match.is_on_practice_engine or not match.is_finished:
        return False
    return bool(seat and seat.played_its_texts and chosen_moves(access.events, seat.number))


def ask_for_review(access: MatchAccess, *, again: bool = False) -> ModelReview | None:
    """Return the review of the visitor's own seat, queueing it if there is none yet.

    With `again`, one that failed is queued once more, if it has a try left.
    """
    seat, review = access.coached_seat, stored_review(access)
    if (review and not again) or not can_be_reviewed(access):
        return review
    assert seat and seat.agent
    with transaction.atomic():
        lock_agent(seat.agent)
        review, is_new = ModelReview.objects.get_or_create(seat=seat)
        if is_new or (again and review.can_be_tried_again):
            review.status, review.notice = ModelReview.Status.PENDING, ""
            review.save(update_fields=["status", "notice"])
            enqueue_on_commit(WRITE_REVIEW, review.pk)
    return review


def findings_of(review: ModelReview | None, access: MatchAccess) -> Findings | None:
    if not (review and review.result):
        return None
    return FindingsReader(_record(access), access.redactions.renamed).read(review.result)


def write_review(seat_id: int) -> None:
    """Make the one call, unless it is made or another worker is making it."""
    due = ModelReview.objects.due()
    # The try is counted first, so that a review which kills its worker is not paid for for ever.
    with suppress(lease.LeaseLost), lease.holding(due, seat_id, tries=F("tries") + 1) as token:
        row = ModelReview.objects.filter(pk=seat_id, lease_token=token)
        lease.write(row, lease_token=None, **_outcome(row))


def _outcome(row: QuerySet[ModelReview]) -> JsonObject:
    """Return the changes to the review's row, once it has been tried."""
    uncounted = {"tries": F("tries") - 1}
    # A large account is erased some time after it is closed, and sends nothing in between.
    still_open = row.filter(seat__agent__closed_at=None)
    if not (review := still_open.select_related("seat__agent").first()):
        raise lease.LeaseLost
    if review.tries > ModelReview.MOST_TRIES:
        return _failed("It was interrupted.")
    if settings.ENGINE.is_practice:
        return _failed("The site no longer has a model.") | uncounted
    if failed_house_agent_lately():
        return _failed(MODEL_DOWN) | uncounted
    try:
        return _ask(review)
    except RateLimited:
        # It stays due, for the sweep.
        return uncounted
    except BudgetSpent as error:
        return _failed(error.reason) | uncounted
    except ModelUnavailable as error:
        return _failed(public_reason(error))
    except OperationalError:
        raise
    except Exception:
        logger.exception("%s failed", review)
        return _failed("Something went wrong on our side.")


def _ask(review: ModelReview) -> JsonObject:
    assert review.seat.agent
    coach_id = review.seat.agent.owner_id
    record = _record(MatchAccess.or_404(review.seat.match_id, Visitor(coach_id)))
    reply = ask_once(review_prompt(record), Lane.PLAY, "review", coach_id, record.game.key)
    if reply is None:
        return _failed("The model's reply could not be read.")
    if not (result := checked(reply, record)):
        return _failed("Nothing that the model wrote passed the check against the match.")
    return {"status": ModelReview.Status.DONE, "result": result}


def _failed(reason: str) -> JsonObject:
    return {"status": ModelReview.Status.FAILED, "notice": reason}


def _record(access: MatchAccess) -> Record:
    seat = access.coached_seat
    assert seat
    game, since = access.match.game, access.match.origin_step
    texts, is_whole = seat.texts, access.sees_secrets
    return Record(game, access.events, seat.number, access.names, texts, since, is_whole)
