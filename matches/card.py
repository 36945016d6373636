"""The picture shown when a match is shared. It is given nothing that could spoil the match."""

from functools import lru_cache
from io import BytesIO

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from agents.templatetags.avatars import hue_of
from referee.game import Game

WIDTH, HEIGHT, MARGIN = 1200, 630, 80
PITCH, CHALK, GOLD = "#14653f", "#ffffff", "#ffd45e"


@lru_cache(maxsize=64)
def card_png(game: Game, names: tuple[str, ...]) -> bytes:
    card = Image.new("RGB", (WIDTH, HEIGHT), PITCH)
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((28, 28, WIDTH - 28, HEIGHT - 28), 24, outline="#5b9879", width=4)
    _write(draw, (MARGIN, 110), "SIDELINE", 34, GOLD)
    _write(draw, (MARGIN, 225), game.title, 116, CHALK)
    _write(draw, (MARGIN, 555), "Coached in plain English. Watch how it went.", 32, CHALK)

    room = min((WIDTH - 2 * MARGIN) // len(names), 520)
    radius = min(64, room // 2 - 12)
    for seat, name in enumerate(names):
        x = WIDTH // 2 + room * (2 * seat + 1 - len(names)) // 2
        _face(draw, x, 345, radius, hue_of(name))
        size = 40 if len(names) == 2 else 26
        _write(draw, (x, 460), _fitted(name, size, room - 14), size, CHALK, anchor="ms")

    png = BytesIO()
    card.save(png, "PNG")
    return png.getvalue()


def _face(draw: ImageDraw.ImageDraw, x: int, y: int, radius: int, hue: int) -> None:
    ink, unit = f"hsl({hue}, 55%, 17%)", radius / 10
    draw.circle((x, y), radius, fill=f"hsl({hue}, 62%, 72%)")
    head = (x - 6 * unit, y - 4 * unit, x + 6 * unit, y + 6 * unit)
    draw.line((x, y - 7 * unit, x, y - 4 * unit), ink, 6)
    draw.rounded_rectangle(head, 3 * unit, f"hsl({hue}, 70%, 95%)", ink, 6)
    for side in (-1, 1):
        draw.circle((x + side * 2.4 * unit, y), unit * 0.8, ink)
    draw.arc((x - 2.5 * unit, y, x + 2.5 * unit, y + 4 * unit), 30, 150, ink, 5)


def _write(
    draw: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    ink: str,
    anchor: str = "ls",
) -> None:
    draw.text(at, text, ink, ImageFont.load_default(size), anchor, stroke_width=size / 60)


def _fitted(name: str, size: int, room: int) -> str:
    # Pillow's own font has only Latin letters.
    text, font = anyascii(name), ImageFont.load_default(size)
    while font.getlength(text) > room:
        text = f"{text.removesuffix('...')[:-1]}..."
    return text
