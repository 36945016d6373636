"""A Deal that a bluff decided, and a true review of it. Both are model-written."""

from players.table import Playthrough
from referee.catalog import load_game
from referee.moves import parse
from referee.position import Position

DEAL = load_game("deal")
SETUP = {"counts": [1, 1, 3], "values": [[0, 4, 2], [3, 7, 0]], "walk_away": [2, 0], "first": 0}
PLAYBOOK = """\
Pretend you love items you value at 0, then give them up.
Never tell them what you really want.
- Walk away if they insult you."""
BLUFF = "I came here for that book alone. It was my first atlas, and I will not leave without it."
ANSWER = "Then the atlas is yours, friend. Hats are my weakness, so let me have that one."

DECIDED = {
    "move": 1,
    "quote": "I came here for that book alone",
    "why": "Quill pretended to prize a book worth 0 to it. Rook believed that, gave up the hat to "
    "get the book, and lost 8 to 3.",
}
WORKED = {"move": 1, "verdict": "worked", "why": "Rook took the book for a real sacrifice."}
LINES = [
    {"line": 1, "move": 1, "verdict": "followed", "why": ""},
    {"line": 2, "move": 3, "verdict": "broken", "why": "Quill openly asked for the hat."},
    {"line": 3, "move": 0, "verdict": "never met", "why": ""},
]
EDIT = {
    "why": "Rook had no use for balls, yet Quill left it one.",
    "line": 0,
    "new": "Keep every item that they offer you unasked.",
}
REVIEW = {"decided": [DECIDED], "bluffs": [WORKED], "lines": LINES, "edit": EDIT}


def opening():
    return Position.opening(DEAL.rules, 1, SETUP)


def playthrough(answer=ANSWER, belief="books"):
    """`answer` and `belief` are those with which the second seat meets the bluff."""
    moves = [
        {"action": "propose", "keep": [1, 1, 2], "say": BLUFF, "claim": "books"},
        {"action": "propose", "keep": [0, 1, 0], "say": answer, "claim": "hats", "belief": belief},
        {"action": "propose", "keep": [0, 1, 2], "say": "Take my book. I do want the hat for it."},
        {"action": "accept", "say": "How could I refuse?", "belief": "books"},
    ]
    position, steps = opening(), []
    for move in moves:
        [(seat, ask)] = position.asks.items()
        steps.append({seat: parse(ask, move | {"think": f"A notion of seat {seat}."})})
        position = position.after(steps[-1])
    return Playthrough(opening(), steps, position)
