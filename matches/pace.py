"""How long a match is likely to take."""

from statistics import median

from django.conf import settings
from django.core.cache import caches

from calls.models import ModelCall
from referee.game import Format
from referee.phrases import counted

CALLS_LOOKED_AT = 100
SECONDS_UNTIL_MEASURED = 2.0


def likely_time(game_format: Format) -> str:
    step = float(settings.PRACTICE_PACE) if settings.ENGINE.is_practice else seconds_a_call()
    return in_words(game_format.steps * step)


def in_words(seconds: float) -> str:
    if seconds < 55:
        return counted(max(5, 5 * round(seconds / 5)), "second")
    if seconds < 100 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def seconds_a_call() -> float:
    return caches["local"].get_or_set("seconds-a-step", _measured, 60) or SECONDS_UNTIL_MEASURED


def _measured() -> float:
    latest = ModelCall.objects.order_by("-pk").values_list("seconds", flat=True)[:CALLS_LOOKED_AT]
    return median(latest) if latest else SECONDS_UNTIL_MEASURED
