"""What servers leave around a model's JSON: its thinking, and a code fence."""

import re
from collections.abc import Iterator

# The opening tag is not needed, because some chat templates put it in the prompt.
_END_OF_THINKING = re.compile("</think>")
_FENCED = re.compile(r"(`{3,})(?:json)?([^`].*)\1", re.DOTALL | re.IGNORECASE)


def possible_answers(text: str, *, cut_off: bool) -> Iterator[str]:
    """Yield each part of a reply that may be its JSON answer.

    Each runs to the end of the reply, so no draft in the thinking or in prose is among them. Either
    the thinking or the answer may quote the closing tag, so every one is tried. A reply that was
    cut off may have stopped inside its thinking.
    """
    starts = [] if cut_off else [found.end() for found in _END_OF_THINKING.finditer(text)]
    for start in (0, *starts):
        rest = text[start:].strip()
        fenced = _FENCED.fullmatch(rest)
        yield fenced[2] if fenced else rest


def is_only_thinking(text: str) -> bool:
    text = text.strip()
    return text.endswith("</think>") or (text.startswith("<think>") and "</think>" not in text)
