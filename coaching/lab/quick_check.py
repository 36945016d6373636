"""Quick check: a draft and the saved texts on the agent's latest positions.

The request holds the `saved` texts, the `draft`, and the `positions` as a seat's id and a step.
The result holds the `moves`: the saved texts' and the draft's, for each position. On the practice
bots it also holds their estimate of the `gain`, and the `unread` lines that were added and removed.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import reduce
from itertools import groupby
from operator import itemgetter, or_

from django.db.models import Q

from agents.models import Agent
from coaching.experiment.estimate import estimate, unread_lines
from coaching.lab.compared_texts import ComparedTexts, as_request
from coaching.lab.jobs import ClaimedJob, start_job
from coaching.lab.moves import Change, answer_json, change_between
from coaching.lab.positions import current_texts
from coaching.models import Job
from matches.models import Seat, StoredMove
from matches.redactions import Redactions
from matches.storage import steps_of
from players.table import decide_together
from players.turn import Texts, Turn
from referee.game import Game
from referee.phrases import counted
from referee.position import Position
from referee.shapes import JsonObject, Names

MOST_POSITIONS = 20
CALLS_A_POSITION = 2


@dataclass(frozen=True)
class CheckedPosition:
    """A position in which the agent had to move."""

    seat: Seat
    redactions: Redactions
    position: Position

    @property
    def names(self) -> Names:
        return [seat.name for seat in self.redactions.seats]


def latest_positions(agent: Agent, game: Game) -> list[list[int]]:
    """Return the agent's latest positions as seat ids and steps, the newest match first."""
    played = agent.seats.finished().outside_lab().unsealed()
    played = played.filter(match__game_key=game.key, match__rules_version=game.rules.version)
    latest = played.filter(moved=True).order_by("-match")[:MOST_POSITIONS]
    seats = {seat.match_id: seat for seat in latest}
    if not seats:
        return []
    own = reduce(or_, (Q(match=match, seat=seat.number) for match, seat in seats.items()))
    moves = StoredMove.objects.filter(own).order_by("-match", "-step").values_list("match", "step")
    in_order = sorted(moves[:MOST_POSITIONS], key=lambda move: (-move[0], move[1]))
    return [[seats[match].pk, step] for match, step in in_order]


def start(agent: Agent, game: Game, draft: Texts) -> Job:
    positions = latest_positions(agent, game)
    request = as_request(current_texts(agent, game), draft) | {"positions": positions}
    return start_job(agent, game, Job.Kind.CHECK, request, CALLS_A_POSITION * len(positions))


def run(claimed_job: ClaimedJob) -> None:
    job, compared = claimed_job.job, ComparedTexts(claimed_job.job)
    result = _estimated(claimed_job, compared) if job.is_on_practice_engine else {}
    turns = [
        Turn.at(job.game, checked.position, checked.seat.number, checked.names, texts)
        for checked in checked_positions(job)
        for texts in (compared.saved, compared.draft)
    ]
    made = {}
    if turns:
        with claimed_job.paying(len(turns)):
            made = dict(decide_together(claimed_job, dict(enumerate(turns))))
    moves = [answer_json(made[number].answer) for number in range(len(turns))]
    claimed_job.finish(result | {"moves": list(zip(moves[::2], moves[1::2], strict=True))})


def _estimated(claimed_job: ClaimedJob, compared: ComparedTexts) -> JsonObject:
    game, saved, draft = claimed_job.job.game, compared.saved, compared.draft
    gain = estimate(game, saved, draft, between_batches=claimed_job.update)
    added, removed = unread_lines(game, draft, saved), unread_lines(game, saved, draft)
    return {"gain": gain and asdict(gain), "unread": {"added": added, "removed": removed}}


def checked_positions(job: Job) -> Iterator[CheckedPosition]:
    """Yield the job's positions in the request's order, folding each match once."""
    positions = job.request["positions"]
    seats = Seat.objects.select_related("match").in_bulk({seat for seat, _ in positions})
    for seat_id, own in groupby(positions, itemgetter(0)):
        seat, steps = seats[seat_id], {step for _, step in own}
        redactions = Redactions.of(seat.match)
        for position, _ in steps_of(seat.match, redactions):
            if position.step in steps:
                yield CheckedPosition(seat, redactions, position)


def outcome(job: Job) -> str:
    """Return a sentence on what changed in a finished check's positions, if it had any."""
    moves = job.result["moves"]
    changes = Counter(change_between(*pair) for pair in moves)
    moved, reworded = changes[Change.MOVE], changes[Change.WORDS]
    among = f"In {counted(len(moves), 'position')}"
    if not reworded:
        return f"{among}, {counted(moved, 'move') if moved else 'nothing'} changed." * bool(moves)
    if not moved:
        return f"{among}, no move changed. The words changed in {reworded}."
    return f"{among}, {counted(moved, 'move')} changed. In {reworded} more, only the words did."
