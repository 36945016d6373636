from celery import shared_task

from moderation.model_check import ModelDown, NotCheckedYet
from playbooks.drafts import check_waiting, forget_old_tabs
from playbooks.models import Draft

DRAFTS_A_ROUND = 20


@shared_task
def check_waiting_drafts() -> None:
    waiting = Draft.objects.filter(state=Draft.State.WAITING, agent__owner__is_active=True)
    # At random, so that drafts which cannot be checked today do not hold up the rest.
    for draft in waiting.select_related("agent__owner").order_by("?")[:DRAFTS_A_ROUND]:
        try:
            check_waiting(draft)
        except ModelDown:
            return
        except NotCheckedYet:
            continue


@shared_task
def sweep_editor_tabs() -> None:
    forget_old_tabs()
