"""Drills, run all at once on a draft and on the saved version.

The request holds the `saved` texts, the `draft`, the agent's `name`, a copy of its `kept` drills,
and the matches that those were `kept_from`. The result holds, under the first two keys, each
drill's move by the drill's key. A draft that is the same as the saved texts is run once.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from agents.models import Agent
from coaching.lab.compared_texts import ComparedTexts, as_request
from coaching.lab.jobs import ClaimedJob, start_job
from coaching.lab.moves import MoveText, answer_from, answer_json, choice_in, describe_move
from coaching.lab.positions import current_texts
from coaching.models import Job, KeptDrill
from matches.redactions import Redactions
from matches.storage import steps_of
from players.table import decide_together
from players.turn import Texts, Turn
from referee.drills import Drill
from referee.game import Game
from referee.match_file import MatchFile

MOST_KEPT = 20
KEPT_PREFIX = "kept-"
KEPT_FIELDS = ("id", "seat_id", "step", "title", "acceptable")


@dataclass(frozen=True)
class DrillResult:
    """One drill's move by the draft, and whether the draft and the saved texts passed."""

    drill: Drill
    move: MoveText
    passes: bool
    passed_before: bool

    @property
    def change(self) -> str:
        if self.passes == self.passed_before:
            return ""
        return "fixed" if self.passes else "broke"


def kept_drills(agent: Agent, game: Game) -> list[KeptDrill]:
    kept = KeptDrill.objects.filter(
        seat__agent=agent,
        seat__match__game_key=game.key,
        seat__match__rules_version=game.rules.version,
    )
    return list(kept.select_related("seat__match"))


def start(agent: Agent, game: Game, draft: Texts) -> Job:
    saved, kept = current_texts(agent, game), kept_drills(agent, game)
    request = as_request(saved, draft) | {
        "name": agent.name,
        "kept": [{field: getattr(each, field) for field in KEPT_FIELDS} for each in kept],
        "kept_from": [each.seat.match_id for each in kept],
    }
    drills = len(game.drills) + len(kept)
    return start_job(agent, game, Job.Kind.DRILLS, request, drills * len({saved, draft}))


def run(claimed_job: ClaimedJob) -> None:
    job, game, compared = claimed_job.job, claimed_job.job.game, ComparedTexts(claimed_job.job)
    texts = {"saved": compared.saved, "draft": compared.draft}
    drills = _drills(game, job.request["name"], _kept_in(job))
    asked = [(each, drill) for each in set(texts.values()) for drill in drills]
    turns = {
        number: Turn.at(game, drill.position(game.rules), drill.seat, drill.names, each)
        for number, (each, drill) in enumerate(asked)
    }
    moves: dict[Texts, dict[str, object]] = {each: {} for each in texts.values()}
    with claimed_job.paying(len(turns)):
        for number, decision in decide_together(claimed_job, turns):
            each, drill = asked[number]
            moves[each][drill.key] = answer_json(decision.answer)
    claimed_job.finish({which: moves[each] for which, each in texts.items()})


def results(job: Job) -> list[DrillResult]:
    """Return a finished run's results in the order broken, fixed, failing and passing."""
    found, kept, passes = [], _kept_in(job), _passes(job)
    matches = {_key_of(each): each.seat.match for each in kept}
    for drill in _drills(job.game, job.request["name"], kept):
        if drill.key in passes:
            position, raw = drill.position(job.game.rules), job.result["draft"][drill.key]
            if drill.key in matches:
                raw = Redactions.of(matches[drill.key]).renamed_fields(raw)
            answer = answer_from(position, drill.seat, raw)
            move = describe_move(job.game, position, drill.seat, drill.names, answer)
            found.append(DrillResult(drill, move, *passes[drill.key]))
    return sorted(found, key=lambda result: (not result.change, result.passes))


def outcome(job: Job) -> str:
    """Return the end of a sentence about a finished run, such as "passed 3 of 5."."""
    passes = list(_passes(job).values())
    passed = f"passed {sum(now for now, _ in passes)} of {len(passes)}."
    if not ComparedTexts(job).edits:
        return passed
    fixed, broke = passes.count((True, False)), passes.count((False, True))
    return f"{passed} It fixed {fixed} and broke {broke}."


def _passes(job: Job) -> dict[str, tuple[bool, bool]]:
    """Return whether the draft and the saved texts passed, by drill, without folding a position."""
    right = {drill.key: drill.acceptable for drill in job.game.drills}
    right |= {_key_of(kept): kept.acceptable for kept in _kept_in(job)}
    saved = job.result["saved"]
    return {
        key: (choice_in(move) in right[key], choice_in(saved[key]) in right[key])
        for key, move in job.result["draft"].items()
        if key in right
    }


def _kept_in(job: Job) -> list[KeptDrill]:
    """Return the coach's kept drills as they were when the job started."""
    return [KeptDrill(**fields) for fields in job.request["kept"]]


def _drills(game: Game, name: str, kept: Iterable[KeptDrill]) -> list[Drill]:
    return [*(drill.played_by(name) for drill in game.drills), *map(_as_drill, kept)]


def _key_of(kept: KeptDrill) -> str:
    return f"{KEPT_PREFIX}{kept.pk}"


def _as_drill(kept: KeptDrill) -> Drill:
    match = kept.seat.match
    steps = [answers for position, answers in steps_of(match) if position.step < kept.step]
    start_of_match = MatchFile.of_steps(match.game, int(match.seed), match.setup, steps)
    return Drill(
        key=_key_of(kept),
        title=kept.title,
        point="You kept this position, and marked the moves that you would accept.",
        seed=start_of_match.seed,
        setup=match.setup,
        moves=start_of_match.moves,
        seat=kept.seat.number,
        names=list(match.seats.values_list("name", flat=True)),
        acceptable=kept.acceptable,
    )
