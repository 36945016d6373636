"""The picture shown when a match is shared. It is given only what anyone may read."""

from functools import lru_cache
from io import BytesIO
from textwrap import wrap

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from agents.faces import Face
from referee.game import Game

WIDTH, HEIGHT, MARGIN = 1200, 630, 80
PITCH, CHALK, GOLD = "#14653f", "#ffffff", "#ffd45e"


@lru_cache(maxsize=64)
def card_png(
    game: Game, names: tuple[str, ...], faces: tuple[Face, ...], result: str = "", quote: str = ""
) -> bytes:
    card = Image.new("RGB", (WIDTH, HEIGHT), PITCH)
    draw, width = ImageDraw.Draw(card), WIDTH - 2 * MARGIN
    draw.rounded_rectangle((28, 28, WIDTH - 28, HEIGHT - 28), 24, outline="#5b9879", width=4)
    _write(draw, (MARGIN, 105), f"SIDELINE  /  {game.title.upper()}", 34, GOLD)
    headline = result or game.title
    size = 76 if len(headline) < 28 else 50
    _write(draw, (MARGIN, 200), _fitted(headline, size, width), size, CHALK)
    slogan = "Coached in plain English. " if game.has_tactics else ""
    words = anyascii(quote) or f"{slogan}Watch how it went."
    for row, line in enumerate(wrap(words, 58, max_lines=2, placeholder='..."')):
        _write(draw, (MARGIN, 510 + 48 * row), _fitted(line, 36, width), 36, GOLD)

    room = min(width // len(names), 520)
    radius = min(60, room // 2 - 12)
    for seat, name in enumerate(names):
        x = WIDTH // 2 + room * (2 * seat + 1 - len(names)) // 2
        card.paste(_face(radius, faces[seat]), (x - radius, 305 - radius))
        size = 40 if len(names) == 2 else 26
        _write(draw, (x, 415), _fitted(name, size, room - 14), size, CHALK, anchor="ms")

    png = BytesIO()
    card.save(png, "PNG")
    return png.getvalue()


def _face(radius: int, look: Face) -> Image.Image:
    # Pillow does not smooth the edges of shapes, so they are drawn large and then shrunk.
    face = Image.new("RGB", (400, 400), PITCH)
    draw, ink = ImageDraw.Draw(face), "#223"
    draw.circle((200, 200), 198, fill=look.paint.pale)
    draw.line((200, 60, 200, 120), ink, 18)
    draw.rounded_rectangle((80, 120, 320, 320), 60, look.paint.main, ink, 18)
    for x in (152, 248):
        draw.circle((x, 200), 16, ink)
    draw.arc((150, 200, 250, 280), 30, 150, ink, 16)
    return face.resize((2 * radius, 2 * radius), Image.Resampling.LANCZOS)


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
    """Return the text in Latin letters, cut short to fit `room` pixels."""
    # Pillow's own font has only Latin letters.
    text, font = anyascii(name), ImageFont.load_default(size)
    while font.getlength(text) > room:
        text = f"{text.removesuffix('...')[:-1]}..."
    return text
