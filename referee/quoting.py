"""Users' text in a prompt, in forms that it cannot break out of."""

import json
import re

# JSON leaves these line breaks as they are.
_OTHER_BREAKS = {0x85: "\\n", 0x2028: "\\n", 0x2029: "\\n"}


def quoted(text: str) -> str:
    """Return the text on one line, between quotation marks."""
    return json.dumps(text, ensure_ascii=False).translate(_OTHER_BREAKS)


def fenced(text: str) -> str:
    """Return the text just as it was typed, inside a code fence longer than any that it holds."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}\n{text}\n{fence}"
