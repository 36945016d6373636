"""What a person who plays Case is told."""

from case.knowledge import Knowledge
from referee.asks import Ask
from referee.guide import Choice, Guide, Question
from referee.stage import label
from referee.views import View

LONGEST_ROLE = 40


def standing(view: View) -> str:
    known = Knowledge.of(view)
    role = label(known.role, LONGEST_ROLE)
    return f"Your role: {role}. Walk-away: {_points(known.walk_away)}."


def question(view: View, ask: Ask) -> Question:
    known = Knowledge.of(view)
    labels = {"walk": "Walk away"}
    notes = {"speak": "no offer", "walk": _points(known.walk_away)}
    theirs = known.offers[-1] if known.offers else None
    if theirs:
        notes["accept"] = _points(known.worth(theirs))
    moves_left = known.move_limit - known.move_number
    if not moves_left:
        # Nobody can answer the last move, so a proposal or a speech is only another way to walk.
        text = (
            "accept, or there is no deal" if theirs else "they made no offer, so there is no deal"
        )
        return Question(f"Last move: {text}.", labels, notes, left_out=("propose", "speak"))
    own = known.demands[-1] if known.demands else known.best_package
    choices = [
        Choice(issue.name, issue.options, issue.points, own[n], theirs[n] if theirs else None)
        for n, issue in enumerate(known.issues)
    ]
    warning = ": your last chance to offer" if moves_left <= 2 else ""
    text = f"Move {known.move_number} of {known.move_limit}{warning}. Points are in brackets."
    return Question(text, labels, notes, choices=choices, walk_away=known.walk_away)


def _points(count: int) -> str:
    return f"{count:,} point{'' if count == 1 else 's'}"


GUIDE = Guide(standing, question, "threats, and talk of which issues matter")
