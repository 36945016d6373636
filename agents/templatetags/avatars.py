from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from agents.faces import Face, house_face

register = template.Library()
register.filter(house_face)

AT_REST = {
    **dict.fromkeys(["vesper", "marlowe", "corvin", "snake"], "sly"),
    **dict.fromkeys(["juniper", "bramble", "ghost"], "calm"),
    **dict.fromkeys(["pip", "fizz", "wildcard", "dog"], "eager"),
}


@register.filter
def unpainted(shape: str) -> Face:
    return Face("grey", shape)


@register.simple_tag
@lru_cache(maxsize=2048)
def avatar(face: Face, mood: str = "") -> SafeString:
    """Draw a face at rest, or in the mood "won", "lost" or "caught"."""
    mood = mood or AT_REST.get(face.shape, "")
    context = {"shape": face.shape, "mood": mood, **face.paint._asdict()}
    return render_to_string("agents/avatar.svg", context)
