"""What a quick check's page shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from coaching.lab import quick_check
from coaching.lab.compared_texts import ComparedTexts
from coaching.lab.gain_words import gain_in_words
from coaching.lab.moves import Change, MoveText, answer_from, change_between, describe_move
from coaching.models import Job
from coaching.views.scenes import Scene
from matches.transcript import move_anchor
from playbooks.differences import word_differences


@dataclass(frozen=True)
class Changed:
    """A position in which the draft and the saved texts moved or spoke differently."""

    change: Change
    title: str
    replay: str
    scene: Scene
    saved: MoveText
    draft: MoveText


def check_findings(job: Job) -> dict[str, Any]:
    compared = ComparedTexts(job)
    context: dict[str, Any] = {"compared": compared, "gain": gain_in_words(job)}
    if not job.is_running:
        context["edits"] = [(text, word_differences(old, new)) for text, old, new in compared.edits]
    if "moves" in job.result:
        context["outcome"] = quick_check.outcome(job)
        context["changed"] = sorted(_changed(job), key=lambda each: not each.change.is_move)
    return context


def _changed(job: Job) -> Iterator[Changed]:
    game = job.game
    for checked, moves in zip(quick_check.checked_positions(job), job.result["moves"], strict=True):
        if (change := change_between(*moves)) == Change.NOTHING:
            continue
        match, seat, position = checked.seat.match, checked.seat.number, checked.position
        answers = (
            answer_from(position, seat, checked.redactions.renamed_fields(raw)) for raw in moves
        )
        saved, draft = (
            describe_move(game, position, seat, checked.names, answer) for answer in answers
        )
        yield Changed(
            change,
            f"Match {match.pk}, move {position.step}",
            f"{match.get_absolute_url()}#{move_anchor(position.step, seat)}",
            Scene.of(game, position, seat, checked.names),
            saved,
            draft,
        )
