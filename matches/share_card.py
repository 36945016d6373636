"""The picture shown when a match is shared."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.template.loader import render_to_string
from resvg_py import svg_to_bytes

from matches.preview import Preview, Quote
from matches.typesetting import FONT_FILE, fit, is_legible

WIDTH, MARGIN = 1200, 60
INSIDE = WIDTH - 2 * MARGIN


@lru_cache(maxsize=64)
def card_png(preview: Preview) -> bytes:
    # The machine's fonts are left out, so that the text is drawn as it was measured.
    return svg_to_bytes(card_svg(preview), font_files=[str(FONT_FILE)], skip_system_fonts=True)


def card_svg(preview: Preview) -> str:
    quote = preview.quote
    layout = _quoting(preview, quote) if quote and is_legible(quote.words) else _line_up(preview)
    host = urlsplit(settings.SITE_URL).hostname
    return render_to_string("matches/card.svg", {"game": preview.game, "host": host, **layout})


def _quoting(preview: Preview, quote: Quote) -> dict[str, Any]:
    speaker, height = preview.players[quote.seat], 270 if quote.truth else 380
    if quote.truth and speaker.mood != "won":
        speaker = speaker._replace(mood="caught")
    row = [(MARGIN + 68 * seat, player) for seat, player in enumerate(preview.players)]
    left = MARGIN + 68 * len(row) + 14
    ending = preview.result or preview.game.tagline
    return {
        "speaker": speaker,
        "name": fit(speaker.name, size=46, weight=800, width=270, height=90),
        "words": fit(f"“{quote.words}”", size=76, weight=600, width=690, height=height - 44),
        "bubble": {"height": height, "middle": 116 + height // 2},
        "truth": quote.truth and fit(quote.truth, size=40, weight=800, width=570, height=84),
        "row": row,
        "ending": fit(ending, size=36, weight=700, width=WIDTH - MARGIN - left, height=70),
        "ending_x": left,
    }


def _line_up(preview: Preview) -> dict[str, Any]:
    count = len(preview.players)
    room = min(INSIDE // count, 420)
    size = min(room - 14, 240)
    headline = preview.result or preview.game.tagline
    return {
        "headline": fit(headline, size=68, weight=800, width=INSIDE, height=130),
        "size": size,
        "name_y": size // 2 + 46,
        "line_up": [
            (
                (WIDTH + room * (2 * seat + 1 - count)) // 2,
                player,
                fit(player.name, size=min(room // 6, 40), weight=700, width=room - 8, height=72),
            )
            for seat, player in enumerate(preview.players)
        ],
    }
