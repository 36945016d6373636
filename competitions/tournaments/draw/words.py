"""What the pages and the terminal say about the standings."""

from collections.abc import Sequence

from competitions.tournaments.draw.design import Design
from competitions.tournaments.draw.measures import measure_of
from competitions.tournaments.draw.standings import Standing

SHARED = "Agents share a place (=) where the matches cannot tell one from the next."


def key_to(design: Design, rows: Sequence[Standing]) -> str:
    """Explain the standings of one role, or of everyone."""
    if not (design.ranking and any(row.played for row in rows)):
        return ""
    allowed_for = "the setups and opponents" if design.seats == 2 else "the rounds"
    sentences = [f"The adjusted figure allows for {allowed_for} that each agent had."]
    if margin := rows[0].margin:
        sentences += [f"Luck may have moved it by {measure_of(design).written(margin)} either way."]
    return " ".join([*sentences, *[SHARED] * any(row.is_shared for row in rows)])
