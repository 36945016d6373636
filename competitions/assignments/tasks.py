import logging

from celery import shared_task

from competitions.assignments.closing import close
from competitions.assignments.models import Assignment

logger = logging.getLogger(__name__)


@shared_task(name="assignments.tasks.sweep")
def sweep() -> None:
    """Start the tournament of every assignment that has fallen due."""
    for assignment in Assignment.objects.to_close():
        try:
            close(assignment)
        except Assignment.DoesNotExist:
            continue
        except Exception:
            logger.exception("Assignment %s did not close", assignment.pk)
