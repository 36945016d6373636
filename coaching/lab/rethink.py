"""Replay from here: the current version gets the view that an old one had.

The request is a `seat`'s id, a `step` and `play_on`. The result is the new `move`, the numbers of
the playbook's `version`, the `general` playbook and the `persona` that made it, and the id of the
private `match` if it was played on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce

from django.db import transaction

from coaching.lab.compared_texts import Numbers, numbers_at_start
from coaching.lab.jobs import ClaimedJob, start_job
from coaching.lab.moves import Change, answer_json, change_between
from coaching.lab.positions import store_lab_match, texts_of
from coaching.models import Job
from matches.models import Match, Seat
from matches.redactions import Redactions, seat_renamer
from matches.storage import content_of, opening_of, position_before, steps_of
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import current_versions
from players.house import house_texts
from players.seating import table_with_house
from players.table import Playthrough, Table
from players.turn import Texts, Turn
from referee.events import WITHHELD
from referee.inner import NOTE
from referee.moves import Answer, Move
from referee.position import Position

Steps = list[Mapping[int, Answer]]


def calls_to_play_on(seat: Seat, step: int) -> int:
    """Estimate the calls needed to play on, as the moves that the old match had left."""
    return seat.match.moves.filter(step__gt=step).count() + 1


def start(seat: Seat, step: int, *, play_on: bool) -> Job:
    assert seat.agent
    request = {"seat": seat.pk, "step": step, "play_on": play_on}
    calls = calls_to_play_on(seat, step) if play_on else 1
    return start_job(seat.agent, seat.match.game, Job.Kind.RETHINK, request, calls)


def run(claimed_job: ClaimedJob) -> None:
    job, step = claimed_job.job, claimed_job.job.request["step"]
    seat = Seat.objects.select_related("match").get(pk=job.request["seat"])
    seats = list(seat.match.seats.select_related("agent"))
    position, _ = position_before(seat.match, step)
    versions = current_versions(job.agent)
    texts = texts_of(versions, job.game)
    result = {name: versions[text].number for name, text in _texts_by_name(job).items()}
    turn = Turn.at(job.game, position, seat.number, [each.name for each in seats], texts)
    if not job.request["play_on"]:
        with claimed_job.paying(1):
            answer = claimed_job.decide(turn).answer
        claimed_job.finish({**result, "move": answer_json(answer)})
        return

    table = _with_house_for_others(seat, seats, texts, position)
    with claimed_job.paying(calls_to_play_on(seat, step)):
        answer = claimed_job.decide(turn).answer
        steps = _steps_up_to_new_move(seat, seats, table, answer, step)
        steps += table.play_out(claimed_job, _replayed(seat.match, steps).end).steps
    played = _replayed(seat.match, _without_old_messages(steps, seat.number, step))
    origin = seat.match
    if origin.origin and step <= origin.origin_step:
        origin = origin.origin
    with transaction.atomic():
        match = store_lab_match(
            job.agent, seat.number, table, played, versions, origin=origin, origin_step=step
        )
        claimed_job.finish({**result, "move": answer_json(answer), "match": match.pk})


def change_of(job: Job, seat: Seat) -> Change:
    """Return how a finished job's new move differs from the old one."""
    redactions = Redactions.of(seat.match)
    old = content_of(seat.match.moves.get(step=job.request["step"], seat=seat.number), redactions)
    return change_between(old or {}, redactions.renamed_fields(job.result["move"]))


def numbers_now(job: Job) -> Numbers:
    """Return the numbers of the versions that make the new move.

    Any that the result lacks, as it does until the job is done, are those saved when the job
    started.
    """
    names = _texts_by_name(job)
    stored = {text: job.result[name] for name, text in names.items() if name in job.result}
    return stored if len(stored) == len(names) else {**numbers_at_start(job), **stored}


def numbers_then(seat: Seat) -> Numbers:
    versions = (seat.playbook, seat.general, seat.persona)
    return {version.text: version.number for version in versions if version}


def _texts_by_name(job: Job) -> dict[str, str]:
    return {"version": job.game_key, "general": GENERAL.key, "persona": PERSONA.key}


def _with_house_for_others(own: Seat, seats: Sequence[Seat], texts: Texts, at: Position) -> Table:
    """Seat house agents in place of other coaches', whose playbooks the lab never runs."""
    game = own.match.game
    house = [seat for seat in seats if seat.agent and seat.agent.is_house]
    staying = {seat.number: (seat.name, house_texts(game, seat.name)) for seat in house}
    return table_with_house(game, at, staying | {own.number: (own.name, texts)})


def _steps_up_to_new_move(
    own: Seat, seats: Sequence[Seat], table: Table, new_move: Answer, step: int
) -> Steps:
    """Return the steps up to the new move, without other coaches' agents' names or thoughts."""
    old_names = [seat.name for seat in seats]
    replaced = {n for n, new in enumerate(table.names) if new != old_names[n]}
    rename = seat_renamer(old_names, table.names)

    def anonymised(number: int, answer: Answer) -> Answer:
        if not replaced or not isinstance(answer, Move):
            return answer
        think, note = ("", "") if number in replaced else (answer.think, answer.inner.get(NOTE))
        inner = {NOTE: rename(note)} if note else {}
        return replace(answer, say=rename(answer.say), think=rename(think), inner=inner)

    steps = [answers for position, answers in steps_of(own.match) if position.step <= step]
    steps[-1][own.number] = new_move
    return [{n: anonymised(n, answer) for n, answer in answers.items()} for answers in steps]


def _without_old_messages(steps: Steps, own: int, step: int) -> Steps:
    """Blank the old match's messages. They are read from there, so hiding and deletion apply."""

    def kept(at: int, number: int, answer: Answer) -> Answer:
        is_old = at < step or (at == step and number != own)
        if is_old and isinstance(answer, Move) and answer.say:
            return replace(answer, say=WITHHELD)
        return answer

    return [{n: kept(at, n, a) for n, a in each.items()} for at, each in enumerate(steps, 1)]


def _replayed(match: Match, steps: Steps) -> Playthrough:
    opening = opening_of(match)
    return Playthrough(opening, steps, reduce(Position.after, steps, opening))
