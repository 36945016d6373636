"""The parts of a replay that repeat hundreds of times. Each is rendered once, and remembered."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from referee.shapes import Json
from referee.stage import Piece

register = template.Library()


@register.simple_tag(takes_context=True)
def timing(context: Context, piece: Piece) -> SafeString:
    """Return the attributes that tell the replay's script when a piece is on stage."""
    if not context.get("timed"):
        return mark_safe("")
    until = "" if piece.end is None else f' data-until="{piece.end:d}"'
    hidden = "" if piece.is_on(context["opening_index"]) else " hidden"
    return mark_safe(f' data-from="{piece.start:d}"{until}{hidden}')


@register.simple_tag(takes_context=True)
def table_pieces(context: Context, pieces: Sequence[Piece], *, backdrop: bool) -> SafeString:
    """Render the backdrop, which is the night, or else all the other pieces."""
    drawn = (
        _piece(piece.kind, **piece.data).replace("<g", f"<g{timing(context, piece)}", 1)
        for piece in pieces
        if (piece.kind == "night") == backdrop
    )
    return mark_safe("".join(drawn))


@lru_cache(maxsize=4096)
def _piece(kind: str, **data: Json) -> str:
    """Render a piece as an SVG group without its timing, so that every match can share it."""
    return render_to_string("referee/_piece.svg", {"kind": kind, "tone": "", "x": None, **data})


@register.filter
def degrees(suspicions: Sequence[tuple[str, float]]) -> SafeString:
    return mark_safe(" ".join(_degree(*each) for each in suspicions))


@lru_cache(maxsize=4096)
def _degree(name: str, degree: float) -> str:
    context = {"name": name, "degree": degree, "percent": round(100 * degree)}
    return render_to_string("matches/_degree.html", context)
