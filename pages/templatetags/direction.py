"""Names in Arabic or Hebrew, within English sentences."""

import re
from html import unescape

from django import template

register = template.Library()

RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
END_OF_RUN = re.compile(f"{RIGHT_TO_LEFT}(?![ \u200c\u200d]*{RIGHT_TO_LEFT}|\u200e)")
LEFT_TO_RIGHT_MARK = "\u200e"
# A field's text goes back to the server, so it is passed over like a tag.
TAG_OR_TEXT = re.compile(r"<textarea\b[^<]*|<option\b[^<]*|<[^>]*>|([^<]+)")


@register.filter(is_safe=True)
def in_reading_order(html: str) -> str:
    """Keep a right-to-left name from changing places with the number or the name after it.

    The games build their sentences as plain text, so no template can put a name in a <bdi>.
    """
    return TAG_OR_TEXT.sub(_marked, html) if END_OF_RUN.search(html) else html


def _marked(found: re.Match[str]) -> str:
    is_english = found[1] and re.search("[A-Za-z]", unescape(found[1]))
    return END_OF_RUN.sub(rf"\g<0>{LEFT_TO_RIGHT_MARK}", found[0]) if is_english else found[0]
