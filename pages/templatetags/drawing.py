"""The tags with which a match is drawn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from referee.stage import Value

WITHOUT_FACES = ("var(--stage-blue)", "var(--night-bad)")

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: Context, name: str, of: int | str = "", attribute: str = "data-is") -> SafeString:
    """Tie an element to a part of the stage: scene.js keeps that attribute at the part's value."""
    key = f"{name}{of}"
    return _attributes(key, attribute, context["scene"].last_values.get(key, ""))


@lru_cache(maxsize=4096)
def _attributes(key: str, attribute: str, value: Value) -> SafeString:
    if attribute == "data-is":
        return format_html('data-part="{}" data-is="{}"', key, value)
    value = value or ("" if attribute == "d" else 0)
    return format_html('data-part="{0}" data-sets="{1}" {1}="{2}"', key, attribute, value)


@register.simple_tag(takes_context=True)
def colour(context: Context, seat: int) -> str:
    """Return the colour of a seat's face, by which a chart tells the seats apart."""
    scene = context.get("scene")
    return str(scene.faces[seat].paint.main) if scene else WITHOUT_FACES[seat]


@register.filter
def points(spots: Iterable[tuple[float, float]]) -> str:
    """For a polyline. A template's loop is slow over a chart's hundreds of spots."""
    return "".join(f"{x},{y} " for x, y in spots)


@register.filter
def dots(spots: Iterable[tuple[float, float]]) -> str:
    """For a path whose round caps draw a dot at each spot."""
    return "".join(f"M{x} {y}h0" for x, y in spots)


@register.filter
def degrees(suspicions: Sequence[tuple[str, float]]) -> SafeString:
    return mark_safe(" ".join(_degree(*each) for each in suspicions))


@lru_cache(maxsize=4096)
def _degree(name: str, degree: float) -> str:
    context = {"name": name, "degree": degree, "percent": round(100 * degree)}
    return render_to_string("matches/_degree.html", context)
