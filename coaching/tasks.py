import logging
from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db import OperationalError
from django.utils import timezone

from accounts.allowance import AllowanceSpent
from calls.budget import BudgetSpent
from calls.outages import public_reason
from coaching.lab.jobs import ClaimedJob, abandoned, release_if_abandoned
from coaching.lab.steps import RUNNERS, obstacle_to
from coaching.model_reviews import write_review
from coaching.models import Job, LineSearch, ModelReview
from coaching.searching import run_next_search
from matches.lease import LeaseLost
from players.model import ModelUnavailable

logger = logging.getLogger(__name__)

LONGEST_SHORT_JOB = timedelta(hours=3)


@shared_task
def write_model_review(seat_id: int) -> None:
    write_review(seat_id)


@shared_task
def sweep_model_reviews() -> None:
    """Queue each review that lost its message or its worker, or found the rate limit full."""
    for seat_id in ModelReview.objects.due().values_list("pk", flat=True):
        write_model_review.delay(seat_id)


@shared_task
def search_lines() -> None:
    run_next_search()


@shared_task
def sweep_searches() -> None:
    """Set the bots to work on searches that lost their message or their process."""
    if settings.ENGINE.is_practice:
        for _ in LineSearch.objects.due()[: settings.BOT_PROCESSES]:
            search_lines.delay()


@shared_task
def run_job(job_id: int) -> None:
    with suppress(LeaseLost), ClaimedJob.holding(job_id) as claimed_job:
        try:
            if obstacle := obstacle_to(claimed_job.job):
                claimed_job.fail(obstacle)
            else:
                RUNNERS[claimed_job.job.kind](claimed_job)
        except ModelUnavailable as error:
            claimed_job.fail(f"{public_reason(error)} Nothing was charged.")
        except (AllowanceSpent, BudgetSpent) as reason:
            claimed_job.fail(str(reason))
        except (LeaseLost, OperationalError):
            raise
        except Exception:
            # Left to the sweep, it would fail the same way again, and be charged each time.
            logger.exception("Lab job %s failed", job_id)
            claimed_job.fail("Something went wrong on our side.")


@shared_task
def resume_jobs() -> None:
    """Requeue each job that lost its worker. Each is sent once, so this can run often."""
    for job_id in abandoned().values_list("pk", flat=True):
        release_if_abandoned(job_id)
        run_job.delay(job_id)


@shared_task
def sweep_jobs() -> None:
    """Fail stuck jobs, and queue trials on a new day and any job whose message was lost."""
    short = Job.objects.running().exclude(kind=Job.Kind.TRIAL)
    stuck = short.filter(free_at__lt=timezone.now() - LONGEST_SHORT_JOB)
    stuck.update(status=Job.Status.FAILED, notice="It was interrupted. Please try again.")
    for job_id in Job.objects.due().values_list("pk", flat=True):
        run_job.delay(job_id)
