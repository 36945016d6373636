"""The gradebook as a spreadsheet, with columns for the assignment's own steps and game."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from competitions.assignments.gradebook import Done, Row
from competitions.assignments.models import Assignment, Step
from competitions.tournaments.draw.sheets import DIGITS, as_csv
from matches.models import Seat
from playbooks.texts import GENERAL, PERSONA
from referee.shapes import Json

Cells = Iterator[tuple[str, Json]]


def gradebook_csv(
    assignment: Assignment, rows: Sequence[Row], absolute: Callable[[str], str]
) -> bytes:
    """Return the CSV file. `absolute` turns a path into an address that works outside the site."""
    return as_csv([dict(_cells(assignment, row, absolute)) for row in rows])


def _cells(assignment: Assignment, row: Row, absolute: Callable[[str], str]) -> Cells:
    game, steps, zone = assignment.game, assignment.steps, ZoneInfo(assignment.time_zone)

    def time(at: datetime | None) -> str:
        return f"{at.astimezone(zone):%Y-%m-%d %H:%M}" if at else ""

    def step(name: str, done: Done | None) -> Cells:
        yield f"{name}_at", time(done.at if done else None)
        yield f"{name}_late", _yes(done.is_late if done else None)
        if assignment.has_roles:
            yield f"{name}_after_reveal", _yes(done.is_after_reveal if done else None)

    def replays(seats: Sequence[Seat]) -> str:
        return " ".join(absolute(seat.match.get_absolute_url()) for seat in seats)

    yield "member", row.name
    if assignment.has_roles:
        yield "role", row.role
    if Step.NEGOTIATE in steps:
        yield from step("negotiated", row.negotiated)
        own = row.own[0] if row.own else None
        if game.bargaining:
            yield "own_deal", _yes(own.match.agreed if own else None)
        yield "own_points", own.score if own else None
        if game.has_winner:
            yield "own_outcome", own.outcome if own else None
        else:
            yield "own_share", _rounded(own.share if own else None)
        yield "own_replay", replays(row.own[:1])
        yield "tries_given_up", row.given_up
        yield "later_tries", replays(row.own[1:])
    if Step.COACH in steps:
        yield from step("coached", row.coached)
        yield "practice_matches", len(row.practice)
    if Step.HAND_IN in steps:
        yield from step("handed_in", row.handed_in)
        yield "agent_deleted", _yes(row.has_deleted_agent if row.handed_in else None)
        texts = {each.text: each.as_public_persona for each in row.work.handed_in}
        yield "playbook", texts.get(game.key)
        yield "general_playbook", texts.get(GENERAL.key)
        yield "persona", texts.get(PERSONA.key)
    if Step.REFLECT in steps:
        yield "reflected_at", time(row.reflected.at if row.reflected else None)
        yield "reflection_changed_at", time(row.work.reflected_at if row.reflected else None)
        yield "reflection", row.work.reflection
    if assignment.has_agents:
        yield "agent", row.agent_name
        yield "place", row.standing.place if row.standing else None
        yield "place_shared", _yes(row.standing.is_shared if row.standing else None)
        yield "adjusted", _rounded(row.standing.figure if row.standing else None)
        yield "agent_matches", len(row.in_tournament)
        if game.bargaining:
            yield "agent_deals", row.deals
        yield "agent_mean_points", _rounded(row.mean_points)
        if game.has_winner:
            yield "agent_score", row.score
        else:
            yield "agent_mean_share", _rounded(row.mean_share)
        yield "agent_replays", replays(row.in_tournament)
    yield "time_zone", assignment.time_zone


def _yes(answer: bool | None) -> str:
    return {True: "yes", False: "no", None: ""}[answer]


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, DIGITS)
