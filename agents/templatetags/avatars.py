"""A face for each agent, generated from its name."""

from functools import lru_cache
from zlib import crc32

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from referee.chance import Chance

register = template.Library()

HEADS = (
    "M9 19a11 9 0 0 1 22 0v7a7 7 0 0 1-7 7h-8a7 7 0 0 1-7-7z",
    "M8 16a4 4 0 0 1 4-4h16a4 4 0 0 1 4 4v12a4 4 0 0 1-4 4H12a4 4 0 0 1-4-4z",
    "M8.5 22a11.5 11 0 1 0 23 0 11.5 11 0 1 0-23 0z",
    "M14 11h12l7 11-7 11H14L7 22z",
)
AERIALS = ("M20 11V6", "M15 12l-3-6M25 12l3-6", "M20 11V7h4", "M16 11V7M20 11V6M24 11V7")
EYES = (
    "M15.5 19v2M24.5 19v2",
    "M14 20h3M23 20h3",
    "M13.5 21l2-2 2 2M22.5 21l2-2 2 2",
    "M15.5 19v2M23 20h3",
    "M14 18.5l3 2M26 18.5l-3 2",
)
MOUTHS = ("M16 26q4 3.5 8 0", "M17 27h6", "M17 27.5l6-1.5", "M20 27h.1", "M16 27l2.7-1 2.6 1 2.7-1")


def hue_of(name: str) -> int:
    return crc32(name.encode()) % 360


@register.simple_tag
@lru_cache(maxsize=4096)
def avatar(name: str) -> SafeString:
    chance = Chance(crc32(name.encode()))
    features = {
        "hue": hue_of(name),
        "head": chance.pick(HEADS, "head"),
        "aerial": chance.pick(AERIALS, "aerial"),
        "face": chance.pick(EYES, "eyes") + chance.pick(MOUTHS, "mouth"),
    }
    return render_to_string("agents/avatar.svg", features)
