"""Wiring: settings, URLs, ASGI, Celery and the command line."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
