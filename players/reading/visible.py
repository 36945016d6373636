"""What a person sees of a playbook in Markdown, with every character left in its place."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

HIDDEN = "\0"
"""Stands for a character of markup, of a comment or of struck text."""

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "strikethrough"])
_LINE_BREAK = re.compile(r"[\r\v\f\u2028\u2029]")
_BLOCK = re.compile(r"(?:.*\S.*\n?)+")
_UNSEEN = re.compile(
    r"""<!--(?:.*?-->|.*?(?=\n\n|\Z)) | /\*.*?\*/ | <(s|del|strike)>.*?</\1>
    | (?<![~\w])~(?=[^\W\d])[^~\n]*~(?!~)   # struck in a chat
    | (?:[^\n][\u0335\u0336])+
    | (?<!\S)//[^\n]* | ^```\w* | </?(?:b|i|u|em|strong)> | \]\(http[^\s)]*\) | \[(?=[^][]*\]\(http)
    | \\(?=[^\w\s]) | [`\ufeff\u200b]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_QUOTE_MARKS = re.compile(r"^(?: *>(?!=))+", re.MULTILINE)
_HALF_STRUCK = re.compile(r".*~~.*")


class Visible(NamedTuple):
    text: str
    """As long as the playbook, with "\\n" for every line break."""
    bold: dict[int, int]
    """The end of each bold passage, by the place of its first letter."""


def visible(playbook: str) -> Visible:
    text = _LINE_BREAK.sub("\n", playbook.replace("\r\n", " \n"))
    text = _QUOTE_MARKS.sub(_hidden, _UNSEEN.sub(_hidden, text))
    bold: dict[int, int] = {}
    text = _BLOCK.sub(lambda block: _without_emphasis(block, bold), text)
    return Visible(_HALF_STRUCK.sub(_hidden, text), bold)


def _hidden(found: re.Match[str]) -> str:
    return re.sub(".", HIDDEN, found[0])


def _without_emphasis(block: re.Match[str], bold: dict[int, int]) -> str:
    seen, opened, struck = "", 0, 0
    (inline,) = _MARKDOWN.parseInline(block[0].replace(HIDDEN, " "))
    for token in inline.children or []:
        at = len(seen)
        own = block[0][at : at + len(token.markup or token.content)]
        struck += token.nesting * (token.tag == "s")
        seen += re.sub(".", HIDDEN, own) if token.markup or struck else own
        if token.type == "strong_open":
            opened = block.start() + len(seen)
        elif token.type == "strong_close":
            bold[opened] = block.start() + at
    return seen + block[0][len(seen) :]
