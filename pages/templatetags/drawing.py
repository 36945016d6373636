"""The parts of a replay that repeat hundreds of times, for which a template is too slow."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from agents.templatetags.avatars import avatar
from referee.shapes import Json
from referee.stage import Piece

register = template.Library()

SHAPES = {
    "night": '<rect class="night" width="320" height="256" rx="12"/>'
    '<path class="moon" d="M296 12a11 11 0 1 0 11 15 9 9 0 0 1-11-15z"/>',
    "caption": '<text x="160" y="134">{text}</text>',
    "arrow": '<path d="{line}"/><path class="head" d="{head}"/>',
    "seat": '<g transform="translate(-20 -20)">{face}</g><text y="{label_y}">{label}</text>',
    "speaker": '<circle r="22"/>',
    "out": '<circle r="20.5"/><path d="M-10-10l20 20m0-20l-20 20"/>',
    "role": '<text y="20">{text}</text>',
}
ANY_OTHER_SHAPE = '<text y="-12">{text}</text>'


@register.simple_tag(takes_context=True)
def timing(context: Context, piece: Piece) -> SafeString:
    """When a replay's piece is on stage, for the script that steps through it."""
    if not context.get("timed"):
        return mark_safe("")
    until = "" if piece.end is None else f' data-until="{piece.end:d}"'
    hidden = "" if piece.is_on(context["opening_index"]) else " hidden"
    return mark_safe(f' data-from="{piece.start:d}"{until}{hidden}')


@register.simple_tag(takes_context=True)
def table_pieces(context: Context, pieces: Sequence[Piece], *, backdrop: bool) -> SafeString:
    """The night, which goes behind the table, or else all that goes on it."""
    drawn = (
        f"<g{timing(context, piece)}{_shape(piece.kind, **piece.data)}</g>"
        for piece in pieces
        if (piece.kind == "night") == backdrop
    )
    return mark_safe("".join(drawn))


@lru_cache(maxsize=4096)
def _shape(kind: str, **data: Json) -> str:
    """The rest of the piece's opening tag, and what is inside it."""
    opening = "" if kind == "night" else ' class="{kind} {tone}"'
    if "x" in data:
        opening += ' transform="translate({x} {y})"'
    face = avatar(data["name"]) if kind == "seat" else ""
    markup = f"{opening}>{SHAPES.get(kind, ANY_OTHER_SHAPE)}"
    return format_html(markup, **{"kind": kind, "tone": "", "face": face, **data})


@register.filter
def degrees(suspicions: Sequence[tuple[str, float]]) -> SafeString:
    return mark_safe(" ".join(_degree(*each) for each in suspicions))


@lru_cache(maxsize=4096)
def _degree(name: str, degree: float) -> str:
    bar = '<span class="degree">{} <progress value="{}" aria-hidden="true"></progress> {}%</span>'
    return format_html(bar, name, degree, round(100 * degree))
