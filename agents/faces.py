"""Which face each player has. `templates/agents/avatar.svg` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32


class Paint(NamedTuple):
    main: str
    pale: str


PAINTS = {
    "red": Paint("#f4594e", "#ffd0c9"),
    "orange": Paint("#ff9a33", "#ffe0b8"),
    "yellow": Paint("#ffdb38", "#fff4b8"),
    "lime": Paint("#a4dc4c", "#e2f5bd"),
    "green": Paint("#22b083", "#b5ead5"),
    "sky": Paint("#6fd6f5", "#d0f2fc"),
    "blue": Paint("#4f8bf5", "#c5d9ff"),
    "violet": Paint("#b57bee", "#e5d2fb"),
    "pink": Paint("#ff9ccb", "#ffddee"),
    "brown": Paint("#b07f5a", "#e8d3bf"),
    "grey": Paint("#b4b8b4", "#e2e4e1"),
}
COLOURS = tuple(colour for colour in PAINTS if colour != "grey")
SHAPES = ("robot", "cat", "fox", "owl", "bear", "rabbit", "dog", "alien", "imp", "octopus")
"""What a coach may pick. House agents and people have shapes that no coach's agent can take."""
PEOPLE = ("person", "person-curls", "person-cap")
HOUSE_COLOURS = {
    "pip": "yellow",
    "bramble": "lime",
    "fizz": "orange",
    "juniper": "sky",
    "tally": "green",
    "corvin": "red",
    "marlowe": "blue",
    "vesper": "violet",
    "warden": "blue",
    "snake": "green",
    "judge": "red",
    "wildcard": "pink",
    "titan": "orange",
    "ghost": "sky",
}


@dataclass(frozen=True)
class Face:
    colour: str
    shape: str
    is_chosen: bool = False

    @property
    def paint(self) -> Paint:
        return PAINTS[self.colour]


DELETED_FACE = Face("grey", "blank")
PERSON_FACE = Face("blue", PEOPLE[0])


def generated_face(number: int) -> Face:
    """Return a face by number. Any ten numbers in a row differ in both colour and shape."""
    lap, place = divmod(number, len(COLOURS))
    return Face(COLOURS[place * 3 % len(COLOURS)], SHAPES[(place + lap) % len(SHAPES)])


def house_face(name: str) -> Face:
    shape = name.lower()
    if shape in HOUSE_COLOURS:
        return Face(HOUSE_COLOURS[shape], shape)
    return generated_face(crc32(name.encode()))


def distinct(faces: Sequence[Face]) -> list[Face]:
    """Return the faces of one match, changed so that no two share a colour or, if it can, a shape.

    A coach's choice is the last to give way. People are the first and house agents next, since
    their shapes say who they are. Among equals, the later seat gives way.
    """
    order = sorted(
        range(len(faces)),
        key=lambda n: (
            not faces[n].is_chosen,
            faces[n].shape in PEOPLE,
            faces[n].shape not in SHAPES,
        ),
    )
    colours = {seat: faces[seat].colour for seat in order}
    shapes = {seat: faces[seat].shape for seat in order}
    # Neighbours in the palette look the most alike, so spare colours are taken in strides.
    _replace_repeats(colours, COLOURS[::2] + COLOURS[1::2])
    for family in (SHAPES, PEOPLE):
        alike = {seat: shape for seat, shape in shapes.items() if shape in family}
        _replace_repeats(alike, family)
        shapes |= alike
    return [Face(colours[seat], shapes[seat], face.is_chosen) for seat, face in enumerate(faces)]


def _replace_repeats(wishes: dict[int, str], options: Sequence[str]) -> None:
    spare = iter([option for option in options if option not in wishes.values()])
    taken = set()
    for seat, wish in wishes.items():
        if wish in taken:
            wishes[seat] = next(spare, wish)
        taken.add(wish)
