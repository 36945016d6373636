"""Drills, run all at once on a draft and on the saved version.

The request holds the `saved` texts, the `draft`, and the matches that drills were `kept_from`.
The result holds, under the first two keys, each drill's move by the drill's key. A draft that is
the same as the saved texts is run once.
"""

from dataclasses import astuple, dataclass

from agents.models import Agent
from coaching.lab.jobs import ClaimedJob, start_job
from coaching.lab.moves import Shown, answer_from, answer_json, shown
from coaching.lab.positions import current_texts
from coaching.models import Job, KeptDrill
from matches.marks import Marks
from matches.storage import steps_of
from players.table import decide_together
from players.turn import Texts, Turn
from referee.drills import Drill
from referee.game import Game
from referee.match_file import MatchFile

MOST_KEPT = 20
KEPT_PREFIX = "kept-"


@dataclass(frozen=True)
class Marked:
    drill: Drill
    move: Shown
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


def drills_of(agent: Agent, game: Game) -> list[Drill]:
    return [*game.drills, *map(_as_drill, kept_drills(agent, game))]


def start(agent: Agent, game: Game, draft: Texts) -> Job:
    saved = current_texts(agent, game)
    kept_from = [kept.seat.match_id for kept in kept_drills(agent, game)]
    request = {"saved": list(astuple(saved)), "draft": list(astuple(draft)), "kept_from": kept_from}
    drills = len(game.drills) + len(kept_from)
    return start_job(agent, game, Job.Kind.DRILLS, request, drills * len({saved, draft}))


def run(bench: ClaimedJob) -> None:
    job, game = bench.job, bench.job.game
    texts = {which: Texts(*job.request[which]) for which in ("saved", "draft")}
    drills = drills_of(job.agent, game)
    asked = [(each, drill) for each in set(texts.values()) for drill in drills]
    turns = {
        number: Turn.at(game, drill.position(game.rules), drill.seat, drill.names, each)
        for number, (each, drill) in enumerate(asked)
    }
    moves: dict[Texts, dict[str, object]] = {each: {} for each in texts.values()}
    with bench.paying(len(turns)):
        for number, decision in decide_together(bench, turns):
            each, drill = asked[number]
            moves[each][drill.key] = answer_json(decision.answer)
    bench.finish({which: moves[each] for which, each in texts.items()})


def marks(job: Job) -> list[Marked]:
    """What broke comes first, then what was fixed, then what still fails."""
    found = []
    kept = {_key_of(each): each.seat.match for each in kept_drills(job.agent, job.game)}
    for drill in drills_of(job.agent, job.game):
        if drill.key in job.result["draft"]:
            position = drill.position(job.game.rules)
            moves = [job.result[which][drill.key] for which in ("draft", "saved")]
            if drill.key in kept:
                moves = list(map(Marks.of(kept[drill.key]).renamed_fields, moves))
            now, before = (answer_from(position, drill.seat, move) for move in moves)
            move = shown(job.game, position, drill.seat, drill.names, now)
            found.append(Marked(drill, move, drill.passes(now), drill.passes(before)))
    return sorted(found, key=lambda marked: (not marked.change, marked.passes))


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
