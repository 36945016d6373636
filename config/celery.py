import os

from operations.processes.celery_app import make_app

# Every entry point imports this module first, by way of the package.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


app = make_app()
app.set_default()
