import os

from celery import Celery

# Every entry point imports this module first, by way of the package.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("sideline")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
