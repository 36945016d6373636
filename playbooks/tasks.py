from celery import shared_task
from django.conf import settings
from django.core.cache import cache

from moderation.model_check import ChecksStopped, NotCheckedYet
from playbooks.drafts import check_waiting, forget_old_tabs
from playbooks.models import Draft

DRAFTS_A_ROUND = 20


@shared_task
def check_waiting_drafts() -> None:
    waiting = Draft.objects.filter(state=Draft.State.WAITING, agent__owner__is_active=True)
    # At random, so that drafts which cannot be checked today do not hold up the rest.
    for draft in waiting.select_related("agent__owner").order_by("?")[:DRAFTS_A_ROUND]:
        # A slow model outlasts a round, and the next round must not ask it the same again.
        key = f"checking-draft:{draft.pk}"
        if not cache.add(key, True, timeout=settings.ENGINE.timeout):
            continue
        try:
            check_waiting(draft)
        except ChecksStopped:
            return
        except NotCheckedYet:
            continue
        finally:
            cache.delete(key)


@shared_task
def sweep_editor_tabs() -> None:
    forget_old_tabs()
