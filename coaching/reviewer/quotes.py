"""Finding a quote in a text, whatever its capitals and punctuation."""

import regex

from moderation.rules.scripts import SPACED

_WORD = regex.compile(rf"(?:{SPACED})+(?:['’](?:{SPACED})+)*|\w")
_GAP = regex.compile(r"…|\.{3}")
# A single mark inside or at the end of a word is an apostrophe.
_QUOTATION = regex.compile(
    r"""["“„«]([^"“”„«»]+)["”“»]|(?<!\w)['‘](\S.*?)['’](?!\w)""", regex.DOTALL
)


def words_of(text: str) -> list[str]:
    return [word.casefold().replace("’", "'") for word in _WORD.findall(text)]


def span_of(quote: str, text: str) -> tuple[int, int] | None:
    """Return where the quote's words stand in the text. The span takes in what "…" leaves out."""
    words, spans = words_of(text), [found.span() for found in _WORD.finditer(text)]
    starts, at = [], 0
    for piece in filter(None, map(words_of, _GAP.split(quote))):
        places = (n for n in range(at, len(words)) if words[n : n + len(piece)] == piece)
        if (start := next(places, None)) is None:
            return None
        starts.append(start)
        at = start + len(piece)
    return (spans[starts[0]][0], spans[at - 1][1]) if starts else None


def quotations_in(prose: str) -> list[str]:
    return [double or single for double, single in _QUOTATION.findall(prose)]


def without_quotations(prose: str) -> str:
    return str(_QUOTATION.sub(" … ", prose))
