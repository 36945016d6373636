from functools import cache

from django import template
from django.template.loader import render_to_string

register = template.Library()


@register.simple_tag
@cache
def constant(name: str, **flags: bool) -> str:
    """Render a template once in a process. It is given only these flags, and never the request."""
    return render_to_string(name, flags)
