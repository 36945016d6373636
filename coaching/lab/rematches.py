"""A test's second step: the agent's latest matches again, with the old texts and with the new."""

from django.db import transaction

from agents.models import Agent
from coaching.experiment.pairs import Run, play_runs
from coaching.experiment.scores import Version
from coaching.lab.change import Change, Side
from coaching.lab.jobs import ClaimedJob
from coaching.models import Job
from matches.models import Match, Seat
from matches.seating import Entrant, house_agents, store_match
from matches.storage import store_playthrough
from players.house import house_texts
from players.seating import table_with_house
from players.table import Playthrough
from referee.position import Position

MOST_MATCHES = 3


def likely_calls(job: Job) -> int:
    """Estimate the step's calls, as twice the moves that the matches took."""
    return 2 * sum(seat.match.moves.count() for seat in _seats(job))


def run(claimed_job: ClaimedJob) -> None:
    # The old texts play again too. A coach edits after a bad match, so any new one looks better.
    job, change = claimed_job.job, Change.of(claimed_job.job)
    starts = [(seat, _runs(job.agent, change, seat)) for seat in _seats(job)]
    with claimed_job.paying(likely_calls(job)):
        played = [play_runs(claimed_job, runs)[0] for _, runs in starts]
    with transaction.atomic():
        claimed_job.update()
        matches = []
        for (seat, (start, _)), runs in zip(starts, played, strict=True):
            old, new = (
                store_run(job.agent, change, start.position, run, seat.match.club_id).pk
                if run.moved
                else None
                for run in runs
            )
            matches.append({"seat": seat.pk, "old": old, "new": new})
        claimed_job.finish({"matches": matches})


def store_run(
    agent: Agent, change: Change, opening: Position, run: Run, club_id: int | None = None
) -> Match:
    """Store a finished run as a match that only the agent's coach can open.

    `club_id` says whose setup it was, so that the words of a club's case can be found and erased.
    """
    side, house = _sides(change)[run.version], house_agents()
    own = Entrant(agent, versions={version.text: version for version in side.versions.values()})
    entrants = [own if n == run.seat else Entrant(house[name]) for n, name in enumerate(run.names)]
    fields = {"kind": Match.Kind.LAB, "private_to": agent.owner, "club_id": club_id}
    match = store_match(change.game, opening, entrants, **fields)
    if side.drafts:
        match.seats.filter(number=run.seat).update(**dict.fromkeys(side.drafts))
    store_playthrough(match, Playthrough(opening, run.steps, run.position))
    return match


def _seats(job: Job) -> list[Seat]:
    seats = Seat.objects.select_related("match").in_bulk(job.request["seats"])
    return [seats[pk] for pk in job.request["seats"]]


def _sides(change: Change) -> dict[Version, Side]:
    return {"b": change.old, "a": change.new}


def _runs(agent: Agent, change: Change, own: Seat) -> list[Run]:
    """Set a match up twice. The house replaces other coaches, whose playbooks no test may run."""
    game, match = change.game, own.match
    others = [seat for seat in match.seats.select_related("agent") if seat != own]
    setup = game.seated(match.setup, [seat.number for seat in others])
    opening = Position.opening(game.rules, int(match.seed), setup)
    house = {
        seat.number: (seat.name, house_texts(game, seat.name))
        for seat in others
        if seat.agent and seat.agent.is_house
    }
    runs = []
    for version, side in _sides(change).items():
        table = table_with_house(game, opening, house | {own.number: (agent.name, side.texts)})
        runs.append(Run(version, own.number, table, opening))
    return runs
