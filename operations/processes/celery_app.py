from celery import Celery


def make_app() -> Celery:
    made = Celery("sideline", set_as_current=False, task_cls="operations.processes.bots:Task")
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made
